-- Information content from a table (synset, count). Every synset counts once more, so none is unseen,
-- and an ancestor counts each descendant once, by however many routes it is reached.
create macro smoothed_information(synset_counts) as table
with _smoothed as (
    select synset, pos, coalesce(count, 0) + 1 as count
    from walks.synsets
    left join query_table(synset_counts) using (synset)
    where synset in (select synset from walks.ancestors)
),
_totals as (
    select pos, sum(count) as total from _smoothed group by pos
)
select ancestor as synset, greatest(ln(total / sum(count)), 0) as information
from walks.ancestors
join _smoothed using (synset)
join _totals using (pos)
group by ancestor, total;
