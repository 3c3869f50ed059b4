-- Pairs of single words that are alike in their start or their end, and that are synonyms, derived from each other, or opposites.
create view related_words as
with single as materialized (
    select distinct key, synset from foreign_senses where not regexp_matches(key, '[ -]')
),
links as (
    select synset as source, synset as target, false as is_opposite from synsets
    union
    select source, target, false
    from relations
    where relation in ('derivation', 'pertainym', 'has_pertainym', 'participle_of', 'has_participle', 'attribute', 'verb_group')
    union
    select synset, opposite, true from opposites where to_head
)
select one.key, other.key, bool_or(is_opposite)
from single as one
join links on source = one.synset
join single as other on other.synset = target
where one.key != other.key and (one.key[1] = other.key[1] and (one.key[:3] = other.key[:3] or unicode(one.key) >= 12288) or ends_with(one.key, other.key))
group by all;
