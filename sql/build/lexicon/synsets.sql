-- Synsets, named after their first lemma's sense, because offsets differ between copies of one WordNet.
create table synsets as
select
    synset,
    format('{}.{}.{:02d}', senses.lemma, senses.pos, senses.sense_number) as name,
    senses.pos,
    satellite,
    lexicographer_file,
    byte_offset,
    lemmas,
    definition,
    examples,
    language,
    ili
from numbered_synsets
join senses using (synset)
where senses.lemma = lower(lemmas[1]);
