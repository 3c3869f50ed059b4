-- Every synset that each `term` of a table may mean. A term that is no entry of WordNet has one row with none.
create macro term_senses(asked) as table
with _read as materialized (
    select term, node, split_part(name, '#', 1) as lemma, note from walks.read_terms(asked) where not composed
),
_meant as (
    select distinct term, synset, lemma, note
    from _read
    join (select synset, unnest([token, word, synset]) as node from walks.senses) using (node)
)
select term, synset, lemma, note
from (select distinct term from query_table(asked))
left join _meant using (term);
