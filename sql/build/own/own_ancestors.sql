-- The fewest edges from each own synset that the taxonomy can place up to each ancestor.
create view own_ancestors as
with climbs as (
    select synset, synset as ancestor, 0 as up from own_concepts
    union all
    from own_footings where footing in (select synset from own_concepts)
    union all
    select own_footings.synset, ancestor, own_footings.up + known.up
    from own_footings
    join wordnet_ancestors as known on known.synset = footing
)
select synset, ancestor, min(up)::tinyint as up from climbs group by all;
