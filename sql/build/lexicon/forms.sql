-- Every written form of every word. Any one word of a phrase may inflect, as in `attorneys general`.
create table forms as
with cut as (
    select
        word,
        pos,
        regexp_extract_all(spelling, '[^ -]+|[ -]') as parts,
        unnest(parts) as piece,
        generate_subscripts(parts, 1) as place
    from words
    where regexp_matches(spelling, '[ -]')
),
inflected as (
    select word, form, usage
    from words
    join inflected_pieces on inflected_pieces.pos = words.pos and piece = spelling

    union all
    select word, array_to_string(parts[:place - 1] || [form] || parts[place + 1:], ''), usage
    from cut
    join inflected_pieces using (pos, piece)
),
written as (
    select word, spelling as form, 1.0 as usage from words
    union all
    from inflected
),
-- Hyphens and spaces stand for each other, unless WordNet tells the two apart.
unhyphenated as (
    select word, replace(form, '-', ' ') as form, usage
    from written
    where contains(form, '-')
)
select form, word, max(usage) < 1 as inflected, max(usage) as usage
from (from written union all by name from unhyphenated anti join written using (form))
group by all;
