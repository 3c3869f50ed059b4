-- The nodes of own terms.
create view nodes as
select synset as node, 'synset' as kind, name, pos, 0 as count from synsets
union all
select word, 'word', lemma || '#' || pos, pos, count from words
union all
select token, 'token', lemma, null, sum(count)::integer from words group by token, lemma;
