-- The k words of a corpus closest to a term, by window or dependency, with WordNet's antonyms marked.
create macro corpus_neighbors(of_term, corpus, k := 10, measure := 'window', weighting := 'ppmi') as table
with _asked as (
    select of_term::varchar as term
),
_query as materialized (
    from walks.corpus_entries(measure, corpus, weighting)
    where id in (select id from walks.corpus_forms where model = corpus and form = walks.corpus_key(of_term))
),
_sums as (
    select
        others.id,
        sum(walks.corpus_overlap(measure, _query.weight, others.weight)) as overlap,
        sum(walks.corpus_overlap(measure, others.weight, others.weight)) as own
    from walks.corpus_entries(measure, corpus, weighting) as others
    left join _query using (node)
    where others.id not in (select id from _query)
    group by others.id
),
_scored as (
    select id, round(walks.corpus_ratio(measure, overlap, own, query_own), 9) as score
    from _sums, (select sum(walks.corpus_overlap(measure, weight, weight)) as query_own from _query)
),
_opposed as (
    select unnest(tokens) as token from walks.antonyms where node in (select node from walks.read_terms('_asked'))
)
select word, score, word in (select word from walks.tokens semi join _opposed using (token)) as antonym
from _scored
join (select id, word from walks.corpus_words where model = corpus) using (id)
where score > 0
qualify row_number() over (order by score desc, word) <= k
order by score desc, word;
