-- The familiarity and standing that each list is made for: those of the best-known word that it serves.
create view list_queries as
with served as (
    select vector as list, node from starts
    union
    select list, unnest(node_list) from pooled_terms
)
select
    list,
    max(familiarity) as familiarity,
    arg_max(standing, (familiarity, token)) as standing,
    max(node) <= (select max(synset) from senses) as serves_only_senses
from served
join (select token, unnest([token, word, synset]) as node from senses) using (node)
join familiarities using (token)
group by list;
