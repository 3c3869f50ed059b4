-- Each single word of the language with each English word of its senses.
create view translations as
select distinct key, lemma
from foreign_senses
join senses using (synset)
where not is_name and not regexp_matches(key, '[ -]') and regexp_full_match(lemma, '[a-z]{4,}') and abs(length(key) - length(lemma)) <= 7;
