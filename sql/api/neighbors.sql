-- The k words closest to a term by any measure, with that measure's options, optionally only those that have a part of
-- speech. A term that has no score is an error.
create macro neighbors(of_term, k := 10, measure := 'relatedness', pos := null, antonyms := true$parameters) as table
with _asked as materialized (
    select
        term,
        walks.checked_k(k) as wanted,
        walks.checked_pos(pos) as needed_pos,
        coalesce(antonyms::boolean, error('antonyms must be true or false.')) as with_antonyms
    from (select of_term::varchar) as _typed (term)
),
_meant as materialized (
    from walks.read_terms('_asked')
),
_own_words as materialized (
    select replace(split_part(name, '#', 1), '_', ' ') as word from _meant union select lower(term) from _asked
),
_marked as not materialized (
    select token, word, has_pos, token in (
        select unnest(opposed.tokens) from walks.antonyms as opposed where node in (select node from _meant)
    ) as antonym
    from walks.tokens as choice (token, word, has_pos)
),
_judged as not materialized (
    select
        token,
        word,
        antonym,
        contains(has_pos, coalesce(needed_pos, '')) and (with_antonyms or not antonym) and word not in (from _own_words) as allowed
    from _marked, _asked
),
-- The measure's macro is chosen as the query is planned, so that no other measure's files are opened.
_ranked as (
    from query(case $choices else error($no_measure) end || '(''_asked'', ''_judged''' || $arguments || ')')
)
select word, score, antonym
from _ranked
qualify row_number() over (order by score desc, place) <= (select wanted from _asked)
order by score desc, place;
