-- The stored embedding of each `term` of a table: that of the word it is read as, or else of the term as typed.
-- An embedding may know the words that WordNet left out.
create macro embedded_terms(asked) as table
with _words as materialized (
    select term, walks.corpus_key(coalesce(split_part(first(name order by share desc, node), '#', 1), term)) as word
    from (select distinct term from query_table(asked))
    left join (from walks.read_terms(asked) where not composed and (coalesce(note, '') not like 'left out%' or walks.language_tag(term) is not null)) using (term)
    group by term
)
select term, embedding
from _words
join (from walks.embeddings where word in (select word from _words)) using (word);
