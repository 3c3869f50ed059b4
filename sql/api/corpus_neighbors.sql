-- The k words of a corpus closest to a term, by window or dependency, with WordNet's antonyms marked.
create macro corpus_neighbors(of_term, corpus, k := 10, measure := 'window', weighting := null) as table
from walks.neighbors(
    of_term,
    k := k,
    measure := if(measure in ('window', 'dependency'), measure, error('measure must be window or dependency.')),
    corpus := coalesce(corpus, ''),
    weighting := if(measure = 'dependency' and weighting = 'ppmi', null, weighting)
);
