-- Makes relatedness_pairs, similarity_pairs, wup_pairs and so on: one for each measure.

-- A table with columns word1 and word2, named as text, plus its MEASURE_score and reason. The columns pos, or pos1 and
-- pos2, narrow the terms. $about
create macro MEASURE_pairs(pair_table$parameters, pos := null) as table
with _narrowed as materialized (
    from walks.tagged_pairs(pair_table, pos)
),
_term_pairs as (
    select _term1 as word1, _term2 as word2 from _narrowed
)
select
    given.* exclude (_term1, _term2, _problem),
    if(_problem is null, scored.score, null) as MEASURE_score$source,
    coalesce(_problem, scored.reason) as reason
from _narrowed as given
join walks.MEASURE_scores('_term_pairs'$arguments) as scored
    on scored.word1 is not distinct from _term1 and scored.word2 is not distinct from _term2;
