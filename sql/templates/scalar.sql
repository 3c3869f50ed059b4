-- $about NULL if there is no score. For many pairs, use ${name}_pairs.
create macro "$macro"(first_term, second_term$parameters) as (
    with _pair as (select first_term as word1, second_term as word2)
    select score from walks.${name}_scores('_pair'$arguments)
);
