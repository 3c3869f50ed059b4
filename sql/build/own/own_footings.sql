-- The synsets that each own synset is a kind of through own terms alone, down to the first of WordNet's on each route.
create table own_footings as
with recursive parents as materialized (
    select source, target from relations semi join synsets on synset = source where relation = 'hypernym'
),
routes (synset, footing, up) as (
    select source, target, 1 from parents
    union
    select synset, target, up + 1 from routes join parents on source = footing
)
from routes;
