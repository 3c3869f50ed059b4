-- A table of pairs, with each term narrowed by the first that it has of pos1 or pos2, the column pos, and the option pos.
-- A whole number in the column pos is a position, not a tag. lang1 and lang2, or else the option, give its language.
create macro tagged_pairs(pair_table, fallback, fallback_language) as table
with _tagged as (
    select
        * exclude (_none),
        coalesce(unpack(nullif(trim(columns('(?i)^(pos|_none)$')::varchar), ''))) as _both,
        if(regexp_full_match(_both, '\d+(\.0)?'), null, _both) as _shared,
        coalesce(unpack(nullif(trim(columns('(?i)^(pos1|_none)$')::varchar), '')), _shared) as _tag1,
        coalesce(unpack(nullif(trim(columns('(?i)^(pos2|_none)$')::varchar), '')), _shared) as _tag2,
        coalesce(unpack(nullif(trim(columns('(?i)^(lang1|_none)$')::varchar), '')), fallback_language) as _language1,
        coalesce(unpack(nullif(trim(columns('(?i)^(lang2|_none)$')::varchar), '')), fallback_language) as _language2
    from (select *, null as _none from query_table(pair_table))
)
select
    * exclude (_both, _shared, _tag1, _tag2, _language1, _language2),
    walks.narrowed(walks.in_language(word1, _language1), coalesce(walks.part_of_speech(_tag1), walks.checked_pos(fallback))) as _term1,
    walks.narrowed(walks.in_language(word2, _language2), coalesce(walks.part_of_speech(_tag2), walks.checked_pos(fallback))) as _term2,
    coalesce(walks.tag_problem(_tag1), walks.tag_problem(_tag2)) as _problem
from _tagged;
