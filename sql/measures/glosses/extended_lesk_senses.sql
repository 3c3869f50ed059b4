-- For pairs (id1, id2) and their senses (id, synset): the greatest extended gloss overlap.
-- It is capped at either sense's overlap with itself, which a sense with many relatives could exceed.
create macro extended_lesk_senses(id_pairs, id_senses) as table
with _phrases as materialized (
    select synset, hash(phrase, copy) as item, worth, texts from walks.gloss_phrases(id_senses)
),
_self_overlaps as materialized (
    select synset, sum(worth * walks.text_pairs(texts, texts)) as self_overlap from _phrases group by synset
),
_items as materialized (
    from (select distinct id, synset from query_table(id_senses)) join _phrases using (synset)
),
_overlaps as (
    select id1, id2, a.synset as synset1, b.synset as synset2, sum(a.worth * walks.text_pairs(a.texts, b.texts)) as overlap
    from query_table(id_pairs)
    join _items as a on a.id = id1
    join _items as b on xor(b.item, b.id::ubigint) = xor(a.item, id2::ubigint)
    group by all
),
_capped as (
    select id1, id2, synset1, synset2, least(overlap, a.self_overlap, b.self_overlap) as score
    from _overlaps
    join _self_overlaps as a on a.synset = synset1
    join _self_overlaps as b on b.synset = synset2
)
from walks.best_senses(id_pairs, '_capped');
