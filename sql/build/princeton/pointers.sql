-- One row per pointer, still naming its target by offset. Lemma 0 means the whole synset.
create table pointers as
with numbered as (
    select file, line, id, pointers, unnest(range(0, len(pointers), 4)) as skipped
    from source_synsets
)
select
    file,
    line,
    id,
    pointers[skipped + 1] as symbol,
    try_cast(pointers[skipped + 2] as integer) as byte_offset,
    replace(pointers[skipped + 3], 's', 'a') as pos,
    try_cast('0x' || pointers[skipped + 4][1:2] as integer) as source_lemma,
    try_cast('0x' || pointers[skipped + 4][3:] as integer) as target_lemma
from numbered;
