-- The fewest edges up to each ancestor. Verbs have many roots, so a virtual one, -1, stands above them.
create table ancestors as
select synset, ancestor, min(up)::tinyint as up
from climbs
group by all

union all
select synset, -1, (min(up) + 1)::tinyint
from climbs
join synsets using (synset)
where pos = 'v' and ancestor not in (select synset from parents)
group by synset;
