-- For pairs (id1, id2) and their senses (id, synset, lemma): Hirst and St-Onge's strongest relation.
create macro hso_senses(id_pairs, id_senses) as table
with _chains as (
    from walks.hso_chains(id_pairs, id_senses)
)
from walks.best_senses(id_pairs, '_chains');
