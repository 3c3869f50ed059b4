-- The id, vector and share of each start from term_starts that has no reason. The words of a phrase narrow each other's
-- senses: a part of a word's share moves to the sense that the other words favour. measures/narrowing.py names the numbers.
create macro narrowed_starts(begun, of_model) as table
with _words as materialized (
    select id, node, vector, share from query_table(begun) where reason is null and composed and share < 1
),
_tried as materialized (
    select word as node, synset, sense_number, sqrt((count + 1) / sense_number) as odds
    from walks.senses
    where word in (select node from _words)
    qualify count(*) over (partition by word) > 1 and row_number() over (partition by word order by sense_number) <= 8
),
_sense_pairs as materialized (
    select id, _words.node, _words.share, sense_number, odds, sense.vector as vector1, other.vector as vector2, other.share as weight
    from _words
    join _tried using (node)
    join (from walks.starts where model = of_model and node in (select synset from _tried)) as sense on sense.node = synset
    join _words as other using (id)
    where other.node != _words.node
),
_used as (
    select unnest([vector1, vector2]) as vector from _sense_pairs
),
_supported as (
    select id, node, share, sense_number, vector1, odds, odds * pow(0.003 + sum(greatest(cosine, 0) * weight) / (1 - share), 2) as supported
    from _sense_pairs
    join walks.vector_cosines('_sense_pairs', '_used', of_model) using (vector1, vector2)
    group by id, node, share, sense_number, vector1, odds
),
_chances as (
    select *, odds / sum(odds) over of_word as before, supported / sum(supported) over of_word as after
    from _supported
    window of_word as (partition by id, node)
),
_moved as materialized (
    select id, node, vector1 as vector, share * (after - before) / (1 - before) as moved
    from _chances
    qualify row_number() over (partition by id, node order by round(after, 9) desc, sense_number) = 1 and after - before >= 0.3
)
select id, given.vector, share - coalesce(moved, 0) as share
from query_table(begun) as given
left join _moved using (id, node)
where reason is null

union all
select id, vector, moved from _moved;
