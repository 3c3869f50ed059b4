-- For the macro neighbors: the MEASURE score of each term with the words that the walks find near them all. If a term
-- has no walk, every word is scored. A row with a share gives the closeness for the familiar order.
create macro MEASURE_ranked(asked, judged, options$parameters) as table
with _walkable as materialized (
    from query_table(asked)
    where not exists (from walks.term_starts(asked, model) where reason is not null)
),
_found as materialized (
    from query(if(
        $options_are_sound,
        'from walks.internal.' || model || '_ranked(''_walkable'', ' || walks.quoted(judged) || ', ' || walks.quoted(options) || ')',
        null
    ))
),
_proposed as materialized (
    select word1, word2 from _found where share is null
    union all
    select term, word
    from query_table(asked), query_table(judged)
    where not exists (from _walkable) and allowed and token in (select token from walks.listed_tokens)
    union all
    select term, term from query_table(asked)
),
_blended as materialized (
    from walks.MEASURE_scores('_proposed'$arguments)
)
select word1, word2, score, reason, null::double as share from _blended
union all
-- The square of a score falls off as a walk's cosine does.
select word1, word2, score * score, null, 1
from _blended
where word1 in (select term from query_table(asked) where is_near);
