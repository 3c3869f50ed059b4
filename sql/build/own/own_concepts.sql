-- Each own synset that the taxonomy can place, with its depth, and a row for each way down to it from WordNet.
create table own_concepts as
select
    own_footings.synset,
    (max(depth + up) over (partition by own_footings.synset))::tinyint as depth,
    height,
    footing,
    -- Each step down is taken to halve a concept's frequency.
    up * ln(2) as added_information
from own_footings
join wordnet_concepts on wordnet_concepts.synset = footing;
