-- Synsets numbered from 0 in file order. They are the first nodes of every graph.
create table numbered_synsets as
select
    (row_number() over (order by strpos('nvar', pos), line) - 1)::integer as synset,
    *
from parsed_synsets;
