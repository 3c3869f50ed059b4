-- The chance of a step from source to target in each model, with the weight behind it.
create view transitions as
select model, source, target, sum(probability) as probability, sum(weight)::float as weight
from walks.edges
group by model, source, target;
