-- Every other word of a corpus that scores above 0 with the one `term` of a table, by window or dependency.
create macro corpus_ranking(asked, corpus, measure, weighting) as table
with _asked_id as materialized (
    select coalesce(id, error(walks.no_score('uncounted', term))) as id
    from query_table(asked)
    left join (from walks.corpus_forms where model = corpus) on form = walks.corpus_key(term) and not walks.is_too_long(term)
),
_query as materialized (
    from walks.corpus_entries(measure, corpus, weighting) where id in (from _asked_id)
),
_sums as (
    select
        others.id,
        sum(walks.corpus_overlap(measure, _query.weight, others.weight)) as overlap,
        sum(walks.corpus_overlap(measure, others.weight, others.weight)) as self_overlap
    from walks.corpus_entries(measure, corpus, weighting) as others
    left join _query using (node)
    where others.id not in (from _asked_id)
    group by others.id
),
_scored as (
    select id, walks.rounded(walks.corpus_ratio(measure, overlap, self_overlap, query_self_overlap)) as score
    from _sums, (select sum(walks.corpus_overlap(measure, weight, weight)) as query_self_overlap from _query)
)
select word, score
from _scored
join (select id, word from walks.corpus_words where model = corpus) using (id)
where score > 0;
