-- Synsets numbered from 0 by part of speech, and then in the reader's order. They are the first nodes of every graph.
create table numbered_synsets as
select
    (row_number() over (order by strpos('nvar', pos), id) - 1)::integer as synset,
    *
from source_synsets;
