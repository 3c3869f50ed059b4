-- Synset to related synset. Dividing by the root of their number keeps 400 hyponyms from drowning one hypernym.
create view relation_edges as
select
    source,
    target,
    relation as kind,
    if(relation = 'antonym', getvariable('graph').antonym_weight, 1)
        / sqrt(count(*) over (partition by source, relation)) as weight
from graph_relations;
