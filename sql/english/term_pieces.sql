-- The words of each phrase among a table's `term`s that tell its meaning, as keys of the terms table.
-- A negated word becomes `not happy`, which that table has if the word has an opposite. Where a negation or an
-- exclusion cannot be put so, as in `without sugar` or `laptop -apple`, the piece is one that no key matches.
create macro term_pieces(phrases) as table
with _split as (
    select term, unnest(pieces) as written, generate_subscripts(pieces, 1) as place, lower(written) as key
    from (
        select term, regexp_extract_all(walks.written_key(term), '(?:^| )-[^ -]+|[^ -]+') as pieces
        from query_table(phrases)
    )
),
_content_words as (
    select *, key in (select negation from walks.negations) or key like '%n''t' as negates
    from _split
    where negates
        or key not in (select function_word from walks.function_words)
        or written in (select acronym from walks.acronyms)
),
_marked as (
    select
        *,
        lag(negates, 1, false) over in_phrase as denied,
        negates and regexp_matches(key, '^(not|non|never)$|n''t$') and not lead(negates, 1, true) over in_phrase as negates_next
    from _content_words
    window in_phrase as (partition by term order by place)
)
select
    term,
    case when negates then '' when denied then 'not ' || key else written end as written,
    case when negates then '' when denied then 'not ' || key else key end as key
from _marked
where not negates_next;
