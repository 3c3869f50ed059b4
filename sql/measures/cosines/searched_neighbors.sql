-- The cosine of one term from term_starts with the tokens that are likeliest to be close, going by the postings.
-- Without postings, as in format 1, those are all tokens. With no term, nothing is read.
create macro searched_neighbors(begun, asked, of_model) as table
with _query as materialized (
    select dimension, weight / sqrt(sum(weight * weight) over ()) as query_weight from walks.term_vectors(begun, of_model)
),
_tokens as materialized (
    select token, word from walks.tokens, query_table(asked) where contains(pos, coalesce(needed_pos, '')) and exists (from _query)
),
_token_vectors as materialized (
    select token, vector from walks.starts join walks.listed_among('_tokens') on token = node where model = of_model
),
_partial as materialized (
    select vector, sum(query_weight * level * level) as partial
    from walks.postings
    join (from _query where query_weight > 0 order by query_weight desc, dimension limit 400) using (dimension)
    where model = of_model
    group by vector
),
_candidates as materialized (
    select vector
    from (select distinct vector from _token_vectors)
    left join _partial using (vector)
    qualify row_number() over (order by coalesce(partial, 0) desc, vector) <= 200 + 2 * (select wanted from query_table(asked))
        or not exists (from _partial)
),
_entries as (
    select vector, unnest(dimensions) as dimension, unnest(weights) * scale as weight
    from walks.vector_entries('_candidates', of_model)
)
select token, walks.rounded(sum(weight * query_weight)) as score
from _entries
join _query using (dimension)
join _token_vectors using (vector)
group by token;
