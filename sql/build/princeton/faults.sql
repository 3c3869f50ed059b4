-- Lines that parse, but disagree with another line or file. Any row stops the stage.
create view faults as
with problems as (
    select 1 as step, file, max(line) as line, format('offset {} is used twice', byte_offset) as problem
    from parsed_synsets
    group by file, byte_offset
    having count(*) > 1

    union all
    select 2, file, line, format('{} points to offset {}, where no synset is', lemma, byte_offset)
    from indexed_senses anti join parsed_synsets using (pos, byte_offset)

    union all
    select 3, file, line, format('a {} pointer leads to no synset', symbol)
    from pointers semi join pointer_types using (symbol) anti join parsed_synsets using (pos, byte_offset)

    union all
    select 4, file, line, format('a {} pointer is malformed', symbol)
    from pointers semi join pointer_types using (symbol)
    where source_lemma + target_lemma is null

    union all
    select 5, file, line, format('the index file lacks this synset under {}', lemma)
    from (select file, line, pos, byte_offset, lower(lemmas[1]) as lemma from parsed_synsets)
    anti join indexed_senses using (lemma, pos, byte_offset)

    union all
    select 6, file, line, format('index.sense lacks sense {} of {}', sense_number, lemma)
    from indexed_senses anti join parsed_keys using (lemma, pos, byte_offset)
)
select file, line, problem
from problems
order by step, file, line;
