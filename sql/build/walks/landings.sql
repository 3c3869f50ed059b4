-- Where the walk from each wanted node first meets a synset, and how much of it lives on from there.
create table landings as
select
    node,
    list(visited order by visited) as synset_list,
    list(chance order by visited) as chances,
    sum(chance * survival * pow(1 - getvariable('walk').beta, steps)) as mass
from lead_ins
join survivals using (visited)
where node in (select node from wanted)
group by node;
