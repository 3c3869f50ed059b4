-- Makes wup_similarity, lin_similarity and so on, and under their own names relatedness, similarity and blend.

-- $about NULL if there is no score. For many pairs, use MEASURE_pairs.
create macro "MEASURE_similarity"(first_term, second_term$parameters) as (
    with _pair as (select first_term as word1, second_term as word2)
    select score from walks.MEASURE_scores('_pair'$arguments)
);
