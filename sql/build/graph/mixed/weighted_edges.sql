-- Each family of edges is scaled to sum to its share at every source, so no family wins by its number.
create view weighted_edges as
with families (source, target, kind, weight, family) as (
    select *, 'relation' from relation_edges
    union all select synset, word, 'gloss', weight, 'gloss' from gloss_uses
    union all select synset, word, 'lemma', sqrt(count + 1), 'lemma' from sense_weights
    union all select source, target, 'overlap', 1, 'overlap' from shared_words
    union all select word, synset, 'sense', weight, 'sense' from sense_weights
    union all select word, synset, 'use', 1, 'use' from gloss_uses
    union all select token, word, 'token', sum(weight), 'token' from sense_weights group by token, word
),
shares as (
    select unnest(map_keys(mix)) as family, unnest(map_values(mix)) as share
    from (select getvariable('graph').mix::json::map(varchar, double) as mix)
)
select
    source,
    target,
    kind,
    coalesce(share, 1) * weight / sum(weight) over (partition by source, family)
        -- A relation's own weight comes after the scaling, so it counts even at a synset that has no other.
        * if(family = 'relation', coalesce((to_json(getvariable('graph')) -> 'relation_weights' ->> kind)::double, 1), 1) as weight
from families
left join shares using (family)
where weight > 0;
