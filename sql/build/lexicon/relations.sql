-- Relations between synsets, each in both directions. A lexical one also names its two words.
create table relations as
with stated as (
    select
        sources.synset as source,
        targets.synset as target,
        relation,
        inverse,
        source_senses.word as source_word,
        target_senses.word as target_word
    from source_relations
    join inverse_relations using (relation)
    join numbered_synsets as sources on sources.id = source_id
    join numbered_synsets as targets on targets.id = target_id
    left join senses as source_senses on source_senses.synset = sources.synset and source_senses.lemma = source_lemma
    left join senses as target_senses on target_senses.synset = targets.synset and target_senses.lemma = target_lemma
)
select source, target, relation, source_word, target_word from stated
union
select target, source, inverse, target_word, source_word from stated;
