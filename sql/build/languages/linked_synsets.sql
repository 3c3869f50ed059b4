-- The synset of this lexicon for each interlingual id. WordNet 3.0 has no ids, but every copy has its synsets in their order. Any
-- other lexicon without them is matched by sense keys: by most of a concept's, and not at all where those are split evenly.
create table linked_synsets as
with numbered as (
    select
        synset,
        coalesce(ili, if(
            (select count(*) = 117659 and count(ili) = 0 and count_if(pos = 'n') = 82115 from synsets),
            'i' || row_number() over (order by strpos('arvn', pos), byte_offset),
            null
        )) as ili
    from synsets
),
by_id as materialized (
    select ili, synset from numbered where ili is not null qualify count(*) over (partition by ili) = 1
),
-- Editions differ in whether the key of a satellite keeps the position marker of its head.
plain_keys as (
    select synset, regexp_replace(sense_key, '\((?:a|p|ip)\)', '') as sense_key from senses
),
votes as (
    select ili, synset, count(*) as keys
    from (select ili, regexp_replace(unnest(keys), '\((?:a|p|ip)\)', '') as sense_key from concepts anti join by_id using (ili))
    join plain_keys using (sense_key)
    group by ili, synset
    qualify 2 * count(*) > sum(count(*)) over (partition by ili)
)
from by_id union all select ili, synset from votes;
