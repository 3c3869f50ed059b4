-- The keys of `terms` that each phrase of a table is made of, with their weights and a note of what was left out or
-- guessed. A phrase whose head is unknown has a part that no key matches. So has one with a negation or an exclusion,
-- unless that can be put as `not happy`, which `terms` has if the word has an opposite.
create macro phrase_parts(phrases) as table
with _units as (
    select
        *,
        kind in ('word', 'joined', 'unknown') and not negates as is_content,
        kind in ('article', 'conjunction', 'link', 'grammar') as is_function,
        bool_or(is_content) over so_far as has_begun,
        bool_or(is_function) over (partition by term) as has_function_words
    from walks.phrase_units(phrases)
    window so_far as (partition by term order by place)
),
-- The head is the last noun before any function word, as in `black dress with pockets`.
_grouped as (
    select
        *,
        bool_or(has_begun and is_function and kind != 'conjunction') over (partition by term order by place) as is_tail,
        kind = 'unknown' or pos = 'n' as is_noun
    from _units
),
_marked as (
    select
        *,
        place = arg_max(place, (is_noun, place)) filter (is_content and not is_tail) over (partition by term) as is_head,
        lag(negates, 1, false) over in_phrase as denied,
        negates and regexp_matches(key, '^(not|non|never)$|n''t$') and not lead(negates, 1, true) over in_phrase as negates_next,
        count_if(is_content and kind != 'unknown') over (partition by term) = 1 as is_alone,
        nullif(concat_ws(
            '; ',
            'left out: ' || string_agg(text, ', ' order by place) filter (kind in ('unknown', 'code')) over (partition by term),
            string_agg(text || ' read as ' || entry, '; ' order by place) filter (kind = 'joined') over (partition by term)
        ), '') as note
    from _grouped
    where negates or not is_function
    window in_phrase as (partition by term order by place)
)
select
    term,
    case
        when negates or kind in ('unknown', 'code') then ''
        when denied then 'not ' || lower(entry)
        -- One word among unknown ones is read just as it would be alone.
        when is_alone and not has_function_words and asked_pos is null then entry
        else entry || '#' || pos
    end as key,
    weight::double * case when is_head then 1.3 when is_tail then 0.8 else 1 end as weight,
    not is_alone as composed,
    note
from _marked
where not negates_next and (negates or denied or is_head or kind in ('word', 'joined'));
