-- A link into an own synset serves hso alone. The glosses of WordNet's synsets do not take in those of own terms.
create view own_gloss_links as
select * replace (if(source in (select synset from synsets), gloss_relation, null) as gloss_relation) from gloss_links;
