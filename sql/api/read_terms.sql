-- How each `term` of a table is read: the nodes that it stands for, with shares that sum to 1. A phrase that is no entry
-- is composed from its words, as a derivation is from its word and affix, and `note` says what was left out or guessed.
-- An unknown term has no rows.
create macro read_terms(asked) as table
with _foreign as materialized (
    from walks.foreign_readings(asked)
),
_typed as materialized (
    select term, tag, walks.written_key(text) as written, walks.term_key(text) as key
    from (select distinct term, walks.language_tag(term) as tag, if(tag is null, walks.without_language(term), term) as text from query_table(asked))
    -- An own term may end as if it named a language, as folding@home does.
    where not walks.is_too_long(term) and term not in (select term from _foreign)
),
-- A mistyped sense is no phrase, and an exclusion, as in `laptop -apple`, has no reading.
_phrases as materialized (
    select * exclude (tag) from _typed
    where tag is null and regexp_matches(key, '[^\pL\pN]') and not regexp_matches(key, '%\d:|#\d+$|\.[nvasr]\.\d+$|(^| )-[^ -]')
),
-- Spellings of the whole term come in order of preference, and the parts of a phrase come last.
_spellings as materialized (
    select term, written, key, 1 as choice, 1 as weight, false as composed, null as note from _typed

    union all
    select term, null, unnest([replace(key, '-', ' '), replace(key, '-', '')]), unnest([2, 3]), 1, false, null
    from _phrases

    union all
    -- The list keeps DuckDB from expecting millions of rows, and from planning every later join for them.
    select term, null, key, 4, weight, composed, note
    from (select unnest(list(part), max_depth := 2) from walks.phrase_parts('_phrases') as part)
),
_entries as materialized (
    from walks.terms where key in (select unnest([key, written]) from _spellings)
),
-- The table has a key with capitals only where they change the reading, as in AIDS.
_found as (
    from (select * replace (if(written in (select key from _entries), written, key) as key) from _spellings)
    left join _entries using (key)
    qualify bool_and(node is not null) over (partition by term, choice)
),
_chosen as (
    from _found
    qualify choice = min(choice) over (partition by term)
)
select
    term,
    if(composed, null, min(key)) as key,
    node,
    min(name) as name,
    sum(share::double * weight) / sum(sum(share::double * weight)) over (partition by term) as share,
    composed,
    note
from _chosen
group by term, node, composed, note

union all
select
    term,
    null,
    unnest([word, affix_word]),
    unnest([name, affix_name]),
    unnest([1 - share::double, share::double]),
    true,
    derived.key || ' read as ' || replace(pattern, '{}', name[:-3])
from (select term, key, regexp_replace(key, '#[nvar]$', '') as form from _typed where tag is null) as typed
join (from walks.derivations where key in (select regexp_replace(key, '#[nvar]$', '') from _typed)) as derived on derived.key = form
where typed.key in (form, form || '#' || pos) and term not in (select term from _chosen)

union all
from _foreign;
