-- The contexts that two words of a corpus share, with each one's share of the score.
create macro shared_contexts(first_term, second_term, corpus, measure := 'window', weighting := 'ppmi') as table
with _sides as materialized (
    select form = walks.corpus_key(first_term) as is_first, form = walks.corpus_key(second_term) as is_second, id
    from walks.corpus_forms
    where model = corpus and (is_first or is_second)
),
_entries as materialized (
    from walks.corpus_entries(measure, corpus, weighting) join _sides using (id)
),
_names as (
    select id as node, word as context from walks.corpus_words where measure = 'window' and model = corpus
    union all
    select context, relation || ' ' || other from walks.corpus_contexts where measure = 'dependency' and model = corpus
),
_shared as (
    select node, walks.corpus_overlap(measure, a.weight, b.weight) as overlap
    from (from _entries where is_first) as a
    join (from _entries where is_second) as b using (node)
)
select context, overlap / sum(overlap) over () as share
from _shared join _names using (node)
order by share desc, context;
