-- Every number of edges by which a noun or verb can climb to an ancestor, itself included.
create table climbs as
with recursive routes (synset, ancestor, up) as (
    select synset, synset, 0 from synsets where pos in ('n', 'v')
    union
    select routes.synset, parent, up + 1 from routes join parents on parents.synset = ancestor
)
from routes;
