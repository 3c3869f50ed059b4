-- The nodes that two terms' vectors share, with each one's share of their cosine.
create macro shared_nodes(first_term, second_term, measure := 'relatedness') as table
with _asked as (
    select unnest([first_term, second_term])::varchar as term
    where if(walks.is_model(measure), true, error('measure must name a model of this warehouse.'))
),
_begun as materialized (
    from walks.term_starts('_asked', measure) where if(reason is null, true, error(reason))
),
_lifted as (
    from _begun where walks.is_cosine_model(measure)
),
_narrowed as materialized (
    from walks.narrowed_starts('_lifted', measure)
),
_probable as (
    from _begun where not walks.is_cosine_model(measure)
),
_entries as materialized (
    select term, node, weight
    from (
        select id, coalesce(node, dimension) as node, weight
        from walks.term_vectors('_narrowed', measure)
        left join (from walks.dimensions where model = measure) using (dimension)

        union all
        from walks.term_entries('_probable', measure) where node >= 0
    )
    join (select distinct id, term from _begun) using (id)
)
select
    -- In a cosine model, a synset of WordNet stands for a kind of word.
    if(walks.is_cosine_model(measure) and node < (select min(word) from walks.senses), $kinds, name) as name,
    sum(a.weight * b.weight) / sum(sum(a.weight * b.weight)) over () as share
from (from _entries where term = first_term) as a
join (from _entries where term = second_term) as b using (node)
join walks.nodes using (node)
group by 1
order by round(share, 12) desc, min(node);
