-- The cosines of terms from term_starts, and in the familiar order of a description's words, with the words that are
-- likeliest to be close, going by the postings. Without postings, as in format 1, those are all. With no term, nothing is read.
create macro searched_neighbors(begun, judged, options, of_model) as table
with _described as materialized (
    select -node - 1 as id, vector, share
    from query_table(begun), query_table(options)
    where is_near and composed and is_familiar and (select count(distinct term) from query_table(begun) where is_near) = 1
    order by share desc, node
    limit 8
),
_parts as materialized (
    from walks.narrowed_starts(begun, of_model) union all select id, vector, 1 from _described
),
_aims as materialized (
    select distinct id, term, is_near, null::double as share from query_table(begun)
    union all
    select id, null, null, share from _described
),
_aim_entries as materialized (
    select id, dimension, weight / sqrt(sum(weight * weight) over (partition by id)) as aim_weight
    from walks.term_vectors('_parts', of_model)
),
_query as materialized (
    select dimension, sum(if(is_near, aim_weight, -aim_weight)) as query_weight
    from _aim_entries
    join _aims using (id)
    where share is null
    group by dimension
),
_tokens as materialized (
    select token, word, weight from query_table(judged) where allowed and exists (from _query)
),
_token_vectors as materialized (
    select token, word, weight, vector
    from walks.starts
    join walks.listed_among('_tokens') on token = node
    join _tokens using (token, word)
    where model = of_model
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
    from (select vector, max(weight) as weight, min(token) in (select token from walks.own_tokens) as is_own from _token_vectors group by vector)
    left join _partial using (vector)
    qualify row_number() over (partition by is_own order by coalesce(partial, 0) * weight desc, vector)
            <= (select 200 * least((select count(*) from _aims), 2) + 2 * wanted from query_table(options))
        or not exists (from _partial)
),
_entries as (
    select vector, unnest(dimensions) as dimension, unnest(weights) * scale as weight
    from walks.vector_entries('_candidates', of_model)
),
_products as (
    select id, vector, sum(weight * aim_weight) as product from _entries join _aim_entries using (dimension) group by id, vector
)
select term as word1, word as word2, walks.rounded(greatest(coalesce(product, 0), 0)) as score, null as reason, share
from _aims
cross join (from _token_vectors semi join _candidates using (vector))
left join _products using (id, vector);
