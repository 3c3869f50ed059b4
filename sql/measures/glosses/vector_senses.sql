-- For pairs (id1, id2) and their senses (id, synset): the greatest cosine of two gloss vectors.
create macro vector_senses(id_pairs, id_senses) as table
with _rows as (
    select synset, unnest(contexts) as context, unnest(counts) as count
    from walks.vector_words(id_senses) join walks.cooccurrences using (token)
),
_entries as materialized (
    select synset as id, context as node, sum(count)::double as weight from _rows group by all
),
_sense_pairs as materialized (
    select id1, id2, a.synset as synset1, b.synset as synset2
    from query_table(id_pairs)
    join query_table(id_senses) as a on a.id = id1
    left join query_table(id_senses) as b on b.id = id2
),
_distinct as materialized (
    select distinct synset1 as id1, synset2 as id2 from _sense_pairs
),
_cosines as (
    select _sense_pairs.*, score
    from _sense_pairs
    join walks.walk_cosine('_distinct', '_entries') as cosines on (cosines.id1, cosines.id2) = (synset1, synset2)
)
from walks.best_senses(id_pairs, '_cosines');
