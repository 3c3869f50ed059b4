-- Hypernyms and instance hypernyms of nouns and verbs. Copies of WordNet 3.0 have a cycle, which is cut
-- where it leads to an earlier synset, which leaves restrain.v.01 under inhibit.v.04 as NLTK has it.
create table parents as
with recursive stated as (
    select distinct source as synset, target as parent
    from relations
    join synsets as sources on sources.synset = source
    join synsets as targets on targets.synset = target
    where relation in ('hypernym', 'instance_hypernym') and sources.pos in ('n', 'v') and sources.pos = targets.pos
),
above (synset, ancestor) as (
    from stated
    union
    select above.synset, parent from above join stated on stated.synset = ancestor
)
from stated
where synset < parent or (parent, synset) not in (select synset, ancestor from above);
