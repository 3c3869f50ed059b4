-- The score of each `term` of a table with every other word of a corpus that shares a context with one of them, by window
-- or dependency.
create macro corpus_ranking(asked, corpus, measure, weighting) as table
with _asked_ids as materialized (
    select term, coalesce(id, error(walks.no_score('uncounted', term))) as id
    from (select distinct term from query_table(asked))
    left join (from walks.corpus_forms where model = corpus) on form = walks.corpus_key(term) and not walks.is_too_long(term)
),
_query as materialized (
    select term, node, weight
    from (from walks.corpus_entries(measure, corpus, weighting) where id in (select id from _asked_ids))
    join _asked_ids using (id)
),
_others as not materialized (
    from walks.corpus_entries(measure, corpus, weighting) where id not in (select id from _asked_ids)
),
_overlaps as materialized (
    select term, id, sum(walks.corpus_overlap(measure, _query.weight, _others.weight)) as overlap
    from _others
    join _query using (node)
    group by term, id
),
_sizes as (
    select id, sum(walks.corpus_overlap(measure, weight, weight)) as size
    from _others
    where id in (select id from _overlaps)
    group by id
)
select term, word, walks.rounded(walks.corpus_ratio(measure, coalesce(overlap, 0), size, query_size)) as score
from _sizes
cross join (select term, sum(walks.corpus_overlap(measure, weight, weight)) as query_size from _query group by term)
left join _overlaps using (term, id)
join (select id, word from walks.corpus_words where model = corpus) using (id);
