-- A corpus's word vectors for the window or dependency measure, with a row for each entry.
create macro corpus_entries(kind, corpus, weighting) as table
with _weighed as (
    select
        id,
        context as node,
        case weighting
            when 'frequency' then count
            when 'binary' then 1
            when 'pmi' then information
            when 'ppmi' then greatest(information, 0)
            else error('weighting must be frequency, binary, pmi or ppmi')
        end::double as weight
    from walks.corpus_windows
    where kind = 'window' and model = corpus

    union all
    select id, context, information from walks.corpus_dependencies where kind = 'dependency' and model = corpus
)
from _weighed where weight != 0;
