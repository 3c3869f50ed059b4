-- Relations as the gloss measures group them, and as Hirst and St-Onge direct them: up, down or horizontal.
create table gloss_links as
with kinds (pattern, gloss_relation, direction) as (
    values
        ('%hypernym', 'hypernym', 'up'),
        ('%hyponym', 'hyponym', 'down'),
        ('%meronym', 'meronym', 'up'),
        ('%holonym', 'holonym', 'down'),
        ('entailment', null, 'down'),
        ('entailed_by', null, 'up'),
        ('cause', null, 'down'),
        ('caused_by', null, 'up'),
        ('attribute', 'attribute', 'horizontal'),
        ('also_see', 'also_see', 'horizontal'),
        ('similar_to', 'similar_to', 'horizontal'),
        ('pertainym', 'pertainym', 'horizontal'),
        ('has_pertainym', null, 'horizontal'),
        ('antonym', null, 'horizontal')
)
select distinct source, target, gloss_relation, direction
from relations
join kinds on relation like pattern
where source != target;
