-- For pairs (id1, id2) of a corpus's words: the window or dependency measure. A word with no context has no row.
create macro corpus_scores(id_pairs, kind, corpus, weighting) as table
with _entries as materialized (
    from walks.corpus_entries(kind, corpus, weighting)
    where id in (select unnest([id1, id2]) from query_table(id_pairs))
),
_self_overlaps as materialized (
    select id, sum(walks.corpus_overlap(kind, weight, weight)) as self_overlap from _entries group by id
),
-- Words are numbered from the commonest, so the greater number has the fewer contexts to look up.
_overlaps as (
    select id1, id2, sum(walks.corpus_overlap(kind, a.weight, b.weight)) as overlap
    from (select distinct id1, id2 from query_table(id_pairs))
    join _entries as a on a.id = greatest(id1, id2)
    join _entries as b on walks.entry_key(b.id, b.node) = walks.entry_key(least(id1, id2), a.node)
    group by id1, id2
)
select id1, id2, walks.corpus_ratio(kind, overlap, a.self_overlap, b.self_overlap) as score
from (select distinct id1, id2 from query_table(id_pairs))
left join _overlaps using (id1, id2)
join _self_overlaps as a on a.id = id1
join _self_overlaps as b on b.id = id2;
