-- For the macro neighbors: the MEASURE score of each term with the words that may be close. They come from the stored
-- list if that has enough of them, and otherwise from a search. A row with a share is for one word of a description.
create macro MEASURE_ranked(asked, judged, options) as table
with _begun as materialized (
    from walks.term_starts(asked, $model)
    where $options_are_sound and if(reason is null and $pending is null, true, error(if(node is null, reason, coalesce($pending, reason))))
),
_listed as materialized (
    select vector as list from _begun qualify count(*) over () = 1 and not composed
    union all
    select list from walks.pooled_lists where model = $model and key in (select key from _begun)
),
_stored as materialized (
    select unnest(tokens) as token, unnest(billionths) / 1e9 as score, whole, false as is_own
    from walks.neighbor_lists
    semi join (select walks.shard_of(min(list), lists := true) as shard, min(list) as list from _listed) using (shard, list)
    where model = $model and (select count(*) from query_table(asked)) = 1

    union all
    select token, billionths / 1e9, false, true
    from walks.own_neighbors
    where model = $model and list in (from _listed) and (select count(*) from query_table(asked)) = 1
),
_stored_words as materialized (
    select word, score, whole, is_own, coalesce(allowed, false) as allowed from _stored left join query_table(judged) using (token)
),
-- A list holds the first so many words of each order, whichever of its words the options remove, and a few own terms.
_enough as materialized (
    select coalesce(
        (bool_or(whole) or count_if(not allowed) + min(wanted) <= min(if(is_familiar, if(is_sense, $of_sense, $of_word), $by_score)))
            and (count_if(is_own) < $own_places or count_if(is_own and allowed) >= min(wanted)),
        false
    ) as yes
    from _stored_words, query_table(options), (select bool_or(regexp_matches(name, '#\d+$')) as is_sense from _begun)
),
_unlisted as materialized (
    from _begun join query_table(asked) using (term) where not (select yes from _enough)
)
select term as word1, word as word2, score, null as reason, null::double as share
from _stored_words, query_table(asked)
where (select yes from _enough) and word is not null

union all
from walks.searched_neighbors('_unlisted', judged, options, $model);
