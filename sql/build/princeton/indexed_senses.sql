-- One row per lemma and synset, numbered as the index file lists them.
create table indexed_senses as
with listed as (
    select
        file, line, lemma, pos,
        unnest(byte_offsets) as byte_offset,
        generate_subscripts(byte_offsets, 1) as place
    from parsed_index
)
select file, min(line) as line, lemma, pos, byte_offset, min(place)::integer as sense_number
from listed
group by all;
