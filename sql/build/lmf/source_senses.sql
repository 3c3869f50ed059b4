-- Senses with their keys and counts. A wordnet without counts is lent 3.0's: by sense key, or else by lemma and ILI.
-- Lemmas that differ only in case share a sense. The entries of a word come in no order, so the commonest goes first.
create table source_senses as
with lent as materialized (
    select lemma, sense_key, ili, count from lent_senses join lent_synsets using (id) where count > 0
),
counted as (
    select
        parsed_senses.*,
        pos,
        satellite,
        lexicographer_file,
        coalesce(by_key.count, by_ili.count, parsed_senses.count) as known_count
    from parsed_senses
    join parsed_synsets using (id)
    left join (select sense_key, max(count) as count from lent group by all) as by_key using (sense_key)
    left join (select lemma, ili, max(count) as count from lent group by all) as by_ili using (lemma, ili)
),
merged as (
    select
        id, lemma, pos, satellite, lexicographer_file,
        min(sense_key) as stated_key,
        max(known_count) as count,
        min(place) as place,
        arg_min(entry, place) as entry
    from counted
    group by all
),
numbered as (
    select *, row_number() over (partition by lemma, pos order by entry_count desc, is_name, place)::integer as sense_number
    from (select *, sum(count) over (partition by entry, pos) as entry_count from merged)
    join (select entry, bool_and(written != lemma) as is_name from parsed_senses group by entry) using (entry)
)
select
    id,
    lemma,
    sense_number,
    coalesce(
        stated_key,
        format('{}%{}:{:02d}:{:02d}::', lemma, if(satellite, 5, strpos('nvar', pos)), coalesce(lexicographer_file, 0), sense_number)
    ) as sense_key,
    count
from numbered;
