-- Makes relatedness_pairs, similarity_pairs, wup_pairs and so on: one for each measure.

-- A table with columns word1 and word2, named as text, plus its MEASURE_score, reason and note. The columns pos, or pos1
-- and pos2, narrow the terms, and lang1 and lang2 give their languages. With strict, a pair that would have a note has no score. $about
create macro MEASURE_pairs(pair_table$parameters, pos := null, strict := false, lang := null) as table
with _narrowed as materialized (
    from walks.tagged_pairs(pair_table, pos, lang)
),
_term_pairs as (
    select _term1 as word1, _term2 as word2 from _narrowed
),
_scored as (
    select * replace (coalesce(reason, if(strict, format($strict, note), null)) as reason)
    from walks.MEASURE_scores('_term_pairs'$arguments)
)
select
    given.* exclude (_term1, _term2, _problem),
    if(coalesce(_problem, scored.reason) is null, scored.score, null) as MEASURE_score$source,
    coalesce(_problem, scored.reason) as reason,
    if(coalesce(_problem, scored.reason) is null, scored.note, null) as note
from _narrowed as given
join _scored as scored on scored.word1 is not distinct from _term1 and scored.word2 is not distinct from _term2;
