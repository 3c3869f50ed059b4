-- Makes wup_similarity, lin_similarity and so on, and under their own names relatedness, similarity and blend.

-- $about NULL if there is no score. For many pairs, use MEASURE_pairs.
create macro "MEASURE_similarity"(first_term, second_term$parameters, strict := false, lang := null) as (
    with _typed as (select first_term as _first, second_term as _second),
    _pair as (select walks.in_language(_first, lang) as word1, walks.in_language(_second, lang) as word2 from _typed)
    select if(strict and note is not null, null, score) from walks.MEASURE_scores('_pair'$arguments)
);
