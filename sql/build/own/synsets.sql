-- A synset for each own term that is described, rather than said to be the same as something.
create table synsets as
select
    synset,
    format('{}.{}.{:02d}', lemma, senses.pos, sense_number) as name,
    senses.pos,
    false as satellite,
    99 as lexicographer_file,
    null::integer as byte_offset,
    [lemma] as lemmas,
    definition,
    []::varchar[] as examples,
    'en' as language,
    null::varchar as ili
from new_synsets
join senses using (synset, token);
