-- The part that the templates of scores share: from _given and _ids to the pairs that can be scored.
_identified as materialized (
    select
        word1,
        word2,
        firsts.id as id1,
        seconds.id as id2,
        coalesce(firsts.reason, seconds.reason) as reason,
        nullif(concat_ws('; ', firsts.note, nullif(seconds.note, firsts.note)), '') as note
    from _given
    join _ids as firsts on firsts.term is not distinct from word1
    join _ids as seconds on seconds.term is not distinct from word2
),
_pairs as (
    select id1, id2 from _identified where reason is null
)
