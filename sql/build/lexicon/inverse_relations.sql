-- Every relation that a reader may give, with the name of the way back.
create table inverse_relations as
with named (relation, inverse) as (
    values
        ('hypernym', 'hyponym'),
        ('instance_hypernym', 'instance_hyponym'),
        ('member_holonym', 'member_meronym'),
        ('part_holonym', 'part_meronym'),
        ('substance_holonym', 'substance_meronym'),
        ('topic', 'topic_member'),
        ('region', 'region_member'),
        ('usage', 'usage_member'),
        ('antonym', 'antonym'),
        ('derivation', 'derivation'),
        ('attribute', 'attribute'),
        ('similar_to', 'similar_to'),
        ('also_see', 'also_see'),
        ('verb_group', 'verb_group'),
        ('entailment', 'entailed_by'),
        ('cause', 'caused_by'),
        ('participle_of', 'has_participle'),
        ('pertainym', 'has_pertainym')
)
from named union select inverse, relation from named;
