-- Terms that stand for several nodes, all of them walked. Those that are read alike share a list.
create table pooled_terms as
with readings as (
    select key, list(node order by node) as node_list, list(share order by node) as shares
    from terms
    left join (select node, vector from starts) using (node)
    group by key
    having count(*) > 1 and count(vector) = count(*)
)
select
    key,
    ((select max(vector) from starts) + dense_rank() over (order by node_list, shares))::integer as list,
    node_list,
    shares
from readings;
