-- The MEASURE score, reason and note of each distinct (word1, word2) of a table.
create macro MEASURE_scores(given$parameters) as table
with _given as materialized (
    select distinct word1::varchar as word1, word2::varchar as word2
    from query_table(given)
    where $options_are_sound
),
_ids as materialized (
    select term, id, if(id is null, walks.no_score('uncounted', term), null) as reason, null::varchar as note
    from (select distinct unnest([word1, word2]) as term from _given)
    left join (from walks.corpus_forms where model = corpus) on form = walks.corpus_key(term) and not walks.is_too_long(term)
),
$identified
select
    word1,
    word2,
    walks.rounded(score) as score,
    coalesce(reason, if(score is null, $gap, null)) as reason,
    note
from _identified
left join $formula using (id1, id2);
