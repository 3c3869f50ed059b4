-- The MEASURE score, reason and note of each distinct (word1, word2) of a table. A term is a sum of stored vectors, so
-- the product of two terms is a sum of products of those, and so is a term's length.
create macro MEASURE_scores(given) as table
with _given as materialized (
    select distinct word1::varchar as word1, word2::varchar as word2
    from query_table(given)
    where $options_are_sound
),
_asked as (
    select unnest([word1, word2]) as term from _given
),
_begun as materialized (
    from walks.term_starts('_asked', $model)
),
_ids as materialized (
    select distinct term, id, if(node is null or reason is null, reason, coalesce($pending, reason)) as reason, note from _begun
),
$identified,
_parts as materialized (
    from walks.narrowed_starts('_begun', $model)
),
_node_pairs as materialized (
    select id1, id2, least(a.vector, b.vector) as vector1, greatest(a.vector, b.vector) as vector2, a.share * b.share as share
    from (from _pairs union select id, id from _parts where share < 1)
    join _parts as a on a.id = id1
    join _parts as b on b.id = id2
),
_products as materialized (
    select id1, id2, sum(share * cosine) as product
    from _node_pairs
    join walks.vector_cosines('_node_pairs', '_parts', $model) using (vector1, vector2)
    group by id1, id2
),
_lengths as materialized (
    select id1 as id, sqrt(product) as length from _products where id1 = id2
)
select
    word1,
    word2,
    -- Contrast makes some weights negative, and opposites then score 0.
    if(reason is null, walks.rounded(greatest(product / (coalesce(a.length, 1) * coalesce(b.length, 1)), 0)), null) as score,
    reason,
    note
from _identified
left join _products using (id1, id2)
left join _lengths as a on a.id = id1
left join _lengths as b on b.id = id2;
