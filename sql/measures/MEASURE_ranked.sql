-- For the macro neighbors: the MEASURE score of a term with every allowed word.
create macro MEASURE_ranked(asked, judged$parameters) as table
with _words as materialized (
    from walks.indexed_words(judged, $listed_model)
),
-- The term is also paired with itself, which tells whether it has a score at all.
_candidates as (
    select term as word1, word as word2 from query_table(asked), _words
    union all
    select term, term from query_table(asked)
)
select word, score, antonym, place
from walks.MEASURE_scores('_candidates'$arguments)
left join _words on word = word2
where if(word1 is not distinct from word2 and reason != $gap, error(reason), word is not null and score > $nothing_shared);
