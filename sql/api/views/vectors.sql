-- The stored vectors. Those of a model of probabilities come with the probability that truncation dropped, and those
-- of a cosine model have length 1.
create view vectors as
with _packed as (
    select model, vector, shard, list(dimension) as dimensions, list(weight) as weights, sum(weight * weight) as squares, sum(entry) as seen
    from walks.level_entries
    group by model, vector, shard
),
_nodes as (
    select model, list(node order by dimension) as nodes from walks.dimensions group by model
)
select model, vector, dropped, nodes, weights, shard from walks.listed_vectors

union all
select
    model,
    vector,
    null,
    list_select(nodes, [dimension + 1 for dimension in list_sort(dimensions)]),
    [(weight / sqrt(squares))::float for weight in list_select(weights, list_grade_up(dimensions))],
    shard
from _packed
left join _nodes using (model)
left join walks.entry_sums using (model, vector)
where walks.intact(seen = entry_sum);
