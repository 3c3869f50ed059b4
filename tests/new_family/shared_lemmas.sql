-- For pairs (id1, id2) and their senses (id, synset): the most lemmas that two synsets share.
create macro shared_lemmas(id_pairs, id_senses) as table
with _named as (
    from query_table(id_senses) join walks.synsets using (synset)
),
_shared as (
    select id1, id2, a.synset as synset1, b.synset as synset2, len(list_intersect(a.lemmas, b.lemmas)) as score
    from query_table(id_pairs)
    join _named as a on a.id = id1
    join _named as b on b.id = id2
)
from walks.best_senses(id_pairs, '_shared');
