-- Makes wup_similarity, lin_similarity and so on, and under their own names relatedness, similarity and blend.

-- $about NULL if there is no score. For many pairs, use MEASURE_pairs.
create macro "MEASURE_similarity"(first_term, second_term$parameters, strict := false) as (
    with _pair as (select first_term as word1, second_term as word2)
    select if(strict and note is not null, null, score) from walks.MEASURE_scores('_pair'$arguments)
);
