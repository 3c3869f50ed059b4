-- The nodes that two terms' vectors share, with each one's share of their cosine.
create macro shared_nodes(first_term, second_term, measure := 'relatedness') as table
with _asked as (
    select unnest([first_term, second_term])::varchar as term
    where if(walks.is_model(measure), true, error('measure must name a model of this warehouse.'))
),
_begun as materialized (
    from walks.term_starts('_asked', measure) where if(reason is null, true, error(reason))
),
_entries as materialized (
    from walks.term_entries('_begun', measure) join (select distinct id, term from _begun) using (id) where node >= 0
)
select name, a.weight::double * b.weight / sum(a.weight::double * b.weight) over () as share
from (from _entries where term = first_term) as a
join (from _entries where term = second_term) as b using (node)
join walks.nodes using (node)
order by share desc, node;
