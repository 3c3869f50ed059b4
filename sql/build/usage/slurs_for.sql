-- For each node, the everyday words that would be slurs beside it, as `fairy` beside `homosexual`: those with a withheld
-- sense that is one of its own, or a kind of it, or next to it.
create table slurs_for as
with links as materialized (
    select source, target from relations where relation in ('hypernym', 'similar_to', 'derivation', 'pertainym')
    union
    select synset, synset from synsets
),
insulted as (
    select distinct token as slur, further.target as synset
    from withheld_senses
    join links on links.source = synset
    join links as further on further.source = links.target
    where not avoid_word
)
select node, list(distinct slur order by slur) as tokens
from insulted
join (select synset, unnest([synset, word, token]) as node from senses) using (synset)
group by node;
