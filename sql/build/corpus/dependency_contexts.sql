-- A number for each (relation, word) that is a context of the dependency measure.
create table dependency_contexts as
select (row_number() over (order by relation, other) - 1)::integer as context, relation, other
from (select distinct relation, other from triples);
