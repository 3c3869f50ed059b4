-- Synsets of opposite meaning: antonyms, and through their heads, the satellites of antonymous adjectives.
create table opposites as
with clusters as (
    select synset as head, synset as member from synsets
    union all
    select target, source
    from relations
    join synsets on synset = source
    where relation = 'similar_to' and satellite
)
select distinct sources.member as synset, targets.member as opposite, targets.member = targets.head as to_head
from relations
join clusters as sources on sources.head = source
join clusters as targets on targets.head = target
where relation = 'antonym' and sources.member != targets.member;
