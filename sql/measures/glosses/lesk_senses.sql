-- For pairs (id1, id2) and their senses (id, synset): the most words that two definitions share.
create macro lesk_senses(id_pairs, id_senses) as table
with _words as materialized (
    select distinct id, synset, hash(word) as word
    from query_table(id_senses) join walks.lesk_words(id_senses) using (synset)
),
_overlaps as (
    select id1, id2, a.synset as synset1, b.synset as synset2, count(*) as score
    from query_table(id_pairs)
    join _words as a on a.id = id1
    join _words as b on xor(b.word, b.id::ubigint) = xor(a.word, id2::ubigint)
    group by all
)
from walks.best_senses(id_pairs, '_overlaps');
