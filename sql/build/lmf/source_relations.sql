-- Links between synsets, between senses, or from a sense to a synset. WN-LMF calls a group of verbs similar too.
create view source_relations as
with ends as materialized (
    select synset_id as name, id, null::varchar as lemma, pos from parsed_synsets
    union all
    select sense_id, id, lemma, pos from parsed_senses join parsed_synsets using (id)
)
select
    sources.id as source_id,
    targets.id as target_id,
    if(relation = 'similar_to' and sources.pos = 'v', 'verb_group', relation) as relation,
    sources.lemma as source_lemma,
    targets.lemma as target_lemma
from parsed_links
join ends as sources on sources.name = source
join ends as targets on targets.name = target;
