-- Pointers between synsets, each in both directions. A lexical pointer also names its two words.
create table relations as
with members as (
    select synset, lower(unnest(lemmas)) as lemma, generate_subscripts(lemmas, 1) as place
    from numbered_synsets
),
member_words as (
    select synset, place, word
    from members join senses using (synset, lemma)
),
stated as (
    select
        pointers.synset as source,
        numbered_synsets.synset as target,
        relation,
        inverse,
        sources.word as source_word,
        targets.word as target_word
    from pointers
    join pointer_types using (symbol)
    join numbered_synsets using (pos, byte_offset)
    left join member_words as sources on sources.synset = pointers.synset and sources.place = source_lemma
    left join member_words as targets
        on targets.synset = numbered_synsets.synset and targets.place = target_lemma
)
select source, target, relation, source_word, target_word from stated
union
select target, source, inverse, target_word, source_word from stated;
