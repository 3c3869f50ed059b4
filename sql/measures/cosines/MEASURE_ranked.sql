-- For the macro neighbors: the allowed words that are close to a term by MEASURE. They come from the stored list if that
-- has enough of them, and otherwise from a search.
create macro MEASURE_ranked(asked, judged) as table
with _begun as materialized (
    from walks.term_starts(asked, $model)
    where $options_are_sound and if(reason is null, true, error(if(node is null, reason, coalesce($pending, reason))))
),
_listed as materialized (
    select vector as list from _begun qualify count(*) over () = 1 and not composed
    union all
    select list from walks.pooled_lists where model = $model and key in (select key from _begun)
),
_stored as materialized (
    select unnest(tokens) as token, unnest(billionths) / 1e9 as score, whole
    from walks.neighbor_lists
    semi join (select walks.shard_of(list, lists := true) as shard, list from _listed) using (shard, list)
    where model = $model
),
_enough as materialized (
    select
        (select count(*) from _stored join query_table(judged) using (token) where allowed) >= (select wanted from query_table(asked))
        or exists (from _stored where whole) as yes
),
_unlisted as materialized (
    from _begun where not (select yes from _enough)
),
_scored as (
    select token, score from _stored where (select yes from _enough)
    union all
    from walks.searched_neighbors('_unlisted', asked, $model)
)
select word, score, antonym, token as place
from _scored
join query_table(judged) using (token)
where score > 0 and allowed;
