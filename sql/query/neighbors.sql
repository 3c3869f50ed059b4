-- The k words closest to a term by relatedness, similarity or a model of yours, optionally only those
-- that have a part of speech. Where the stored list has too few, the whole index is scanned.
create macro neighbors(of_term, k := 10, measure := 'relatedness', pos := null, antonyms := true) as table
with _asked as (
    select of_term::varchar as term
),
_begun as materialized (
    from walks.term_starts('_asked', measure) where reason is null
),
_listed as materialized (
    select vector as list from _begun qualify count(*) over () = 1 and not composed
    union all
    select list from walks.pooled_lists where model = measure and key in (select key from _begun)
),
_allowed as not materialized (
    select token, word, token in (
        select unnest(opposed.tokens) from walks.antonyms as opposed where node in (select node from _begun)
    ) as antonym
    from walks.tokens as choice (token, word, has_pos)
    where contains(has_pos, coalesce(pos, ''))
        and word not in (select replace(split_part(name, '#', 1), '_', ' ') from _begun)
),
_stored as materialized (
    select unnest(tokens) as token, unnest(billionths) / 1e9 as score, whole
    from walks.neighbor_lists
    semi join (select walks.shard_of(list, lists := true) as shard, list from _listed) using (shard, list)
    where model = measure
),
_enough as materialized (
    select
        (select count(*) from _stored join _allowed using (token) where antonyms or not antonym) >= k
        or exists (from _stored where whole) as yes
),
_unlisted as (
    from _begun where not (select yes from _enough)
),
_scored as (
    select token, score from _stored where (select yes from _enough)
    union all
    from walks.scanned_neighbors('_unlisted', measure)
)
select word, score, antonym
from _scored
join _allowed using (token)
where score > 0 and (antonyms or not antonym)
qualify row_number() over (order by score desc, token) <= k
order by score desc, token;
