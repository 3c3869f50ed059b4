-- The relations of own synsets, in both directions. An adjective or adverb has no hypernym, and is similar instead.
create table relations as
with placed as (
    select synset, pos from synsets union all select synset, pos from wordnet_synsets
),
named as (
    select
        source,
        target,
        if(relation = 'hypernym' and (sources.pos != targets.pos or sources.pos in ('a', 'r')), 'similar_to', relation) as relation
    from stated
    join placed as sources on sources.synset = source
    join placed as targets on targets.synset = target
)
select source, target, relation, null::integer as source_word, null::integer as target_word from named
union
select target, source, inverse, null, null from named join inverse_relations using (relation);
