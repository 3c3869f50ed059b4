-- The k closest words to each `node` of a table, which is a `token` or one of its senses, from the stored lists alone.
create macro stored_neighbors(asked, of_model, k, is_familiar, needed_pos := null, with_antonyms := true) as table
with _own as materialized (
    select node, token, vector as list, struct_insert(known, ceiling := walks.familiarity_ceiling(familiarity)) as query
    from (select node, token from query_table(asked))
    join (from walks.starts where model = of_model) using (node)
    left join walks.familiarities as known using (token)
    where if(
        node in (select synset from walks.synsets where lexicographer_file = 99),
        error('An own sense has no stored neighbours. Give it to neighbors instead.'),
        true
    )
),
_entries as (
    select
        node,
        token,
        query,
        unnest(walks.present(tokens)) as other,
        unnest(billionths) / 1e9 as score
    from _own
    left join (from walks.neighbor_lists where model = of_model and list in (select list from _own)) using (list)

    union all
    select node, _own.token, query, own.token, billionths / 1e9
    from _own
    join walks.own_neighbors as own on own.list = _own.list and model = of_model
),
_marked as (
    select
        _entries.*,
        coalesce(list_contains(opposed.tokens, other), false) as antonym,
        list_contains(slurs.tokens, other) as is_slur
    from _entries
    left join walks.antonyms as opposed using (node)
    left join walks.slurs_for as slurs using (node)
    where other != token
),
_weighed as (
    select
        node,
        other,
        score,
        antonym,
        case when not is_familiar then 1 when is_slur then 0 else walks.familiar_weight(known, query, antonym, is_association) end as weight
    from _marked
    left join walks.familiarities as known on known.token = other
    join walks.measure_traits on name = of_model
    where with_antonyms or not antonym
)
select
    node,
    row_number() over (partition by node order by round(score * weight, 9) desc, score desc, other)::integer as place,
    neighbor,
    score,
    antonym
from _weighed
join walks.tokens as others (other, neighbor, has_pos) using (other)
where weight > 0 and contains(has_pos, coalesce(needed_pos, ''))
qualify place <= k;
