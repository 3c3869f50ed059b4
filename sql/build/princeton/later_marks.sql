-- The keys of the senses that a later WordNet marks as offensive, read from the lines of its files as wndb(5) and
-- senseidx(5) describe them. Offsets differ between editions, and sense keys mostly do not.
create view later_marks as
with lines as (
    select edition, file, unnest(lines) as line from later_lines
),
later_synsets as (
    select
        edition,
        file,
        line[:8] as byte_offset,
        string_split(split_part(line, ' | ', 1), ' ') as fields,
        regexp_extract_all(line, ' ;u \d{8} n \w\w') as usages,
        regexp_extract(line, ' \| ([^"]*)', 1) as definition
    from lines
    where file != 'index.sense'
),
domains as (
    select edition, byte_offset as domain
    from later_synsets
    where file = 'data.noun' and is_rude_domain(fields)
),
marks as (
    -- A pointer ends in the number of the word that it marks, or in 00 for the whole synset.
    select
        edition,
        file,
        byte_offset,
        if(usage[-2:] = '00', null, fields[3 + 2 * ('0x' || usage[-2:])::integer]) as marked
    from (select *, unnest(usages) as usage from later_synsets) as pointers
    semi join domains on domains.edition = pointers.edition and domain = usage[5:12]

    union all
    select edition, file, byte_offset, null from later_synsets where is_rude_gloss(definition)
),
later_keys as (
    select
        edition,
        'data.' || ['noun', 'verb', 'adj', 'adv', 'adj'][try_cast(split_part(line, '%', 2)[1] as integer)] as file,
        split_part(line, ' ', 2) as byte_offset,
        split_part(line, ' ', 1) as sense_key
    from lines
    where lines.file = 'index.sense'
)
-- An adjective may carry its position, as in `previous(a)`, which the lexicon's keys leave out.
select regexp_replace(sense_key, '\(\w+\)', '') as sense_key
from later_keys
join marks using (edition, file, byte_offset)
where marked is null or split_part(lower(marked), '(', 1) = split_part(sense_key, '%', 1);
