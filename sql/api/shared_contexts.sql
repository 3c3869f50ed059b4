-- The contexts that two words of a corpus share, with each one's share of the score.
create macro shared_contexts(first_term, second_term, corpus, measure := 'window', weighting := 'ppmi') as table
with _sides as materialized (
    select is_first, not is_first as is_second, coalesce(id, error(walks.no_score('uncounted', term))) as id
    from (select unnest([first_term, second_term])::varchar as term, unnest([true, false]) as is_first)
    left join (from walks.corpus_forms where model = corpus) on form = walks.corpus_key(term)
    where case
        when corpus is null or corpus not in (select model from walks.corpus_words) then error('corpus must name a corpus of this warehouse.')
        when measure is null or measure not in ('window', 'dependency') then error('measure must be window or dependency.')
        else true
    end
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
