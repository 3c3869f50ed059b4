-- Each noun and verb with its depth in nodes by its longest route, its taxonomy's height as NLTK
-- counts it, how many synsets it covers, and its information content by SemCor.
create table concepts as
with depths as (
    select synset, pos, max(up) + if(pos = 'v', 2, 1) as depth
    from climbs join synsets using (synset)
    group by synset, pos

    union all
    select -1, 'v', 1
),
sizes as (
    select ancestor as synset, count(*)::integer as size from ancestors group by ancestor
),
semcor as (
    select synset, sum(count) as count from senses group by synset
)
select
    synset,
    pos,
    depth::tinyint as depth,
    (max(depth) over (partition by pos) - 1)::tinyint as height,
    size,
    information
from depths
join sizes using (synset)
join smoothed_information('semcor') using (synset);
