-- The k closest words to each `token` of a table, from the stored lists alone.
create macro stored_neighbors(asked, of_model, k) as table
with _own as materialized (
    select token, word, vector as list
    from (select token from query_table(asked))
    join walks.tokens using (token)
    join walks.starts on node = token and model = of_model
),
_entries as (
    select token, word, unnest(walks.present(tokens)[:k + 1]) as other, unnest(billionths[:k + 1]) / 1e9 as score
    from _own
    left join (from walks.neighbor_lists where model = of_model) using (list)
)
select
    _entries.word,
    row_number() over (partition by _entries.token order by score desc, other)::integer as rank,
    others.word as neighbor,
    score,
    coalesce(list_contains(opposed.tokens, other), false) as antonym
from _entries
join walks.tokens as others on others.token = other
left join walks.antonyms as opposed on opposed.node = _entries.token
where other != _entries.token
qualify rank <= k;
