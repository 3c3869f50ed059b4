-- Each edge with its weight, and the chance that a walker at its source takes it.
create table edges as
select
    source,
    target,
    kind,
    weight::float as weight,
    (weight / sum(weight) over (partition by source))::float as probability
from weighted_edges
where weight > 0;
