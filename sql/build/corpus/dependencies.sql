-- Lin's (1998) mutual information of each triple, where it is positive.
create view dependencies as
with informed as (
    select
        *,
        ln(
            count * sum(count) over (partition by relation)
            / (sum(count) over (partition by word, relation) * sum(count) over (partition by relation, other))
        ) as information
    from triples
)
select id, context, informed.count::integer as count, information::float as information
from informed
join words using (word)
join dependency_contexts using (relation, other)
where information > 1e-9;
