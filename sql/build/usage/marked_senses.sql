-- The senses that this WordNet or a later one marks as slurs, obscenities or disparagement, by usage domain or gloss.
create view marked_senses as
with recursive domains as (
    select synset from synsets where pos = 'n' and is_rude_domain(lemmas)
    union
    select target from domains join relations on source = synset and relation = 'hyponym'
),
marks as (
    select source as synset, source_word
    from relations
    where relation = 'usage' and target in (select synset from domains)
    union
    select synset, null from synsets where is_rude_gloss(definition)
)
select word, synset from senses join marks using (synset) where coalesce(source_word = word, true)
union
select word, synset from senses semi join later_marks using (sense_key);
