-- The MEASURE score, reason and note of each distinct (word1, word2) of a table.
create macro MEASURE_scores(given$parameters) as table
with _given as materialized (
    select distinct word1::varchar as word1, word2::varchar as word2
    from query_table(given)
    where $options_are_sound
),
_asked as (
    select unnest([word1, word2]) as term from _given
),
_begun as materialized (
    from walks.term_starts('_asked', $model)
),
_ids as materialized (
    select distinct term, id, reason, note from _begun
),
$identified,
_entries as materialized (
    from walks.term_entries('_begun', $model)
)
select word1, word2, walks.rounded(score) as score, reason, note
from _identified
left join $formula using (id1, id2);
