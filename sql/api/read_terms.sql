-- How each `term` of a table is read: the nodes that it stands for, with shares that sum to 1.
-- A phrase that is no entry is composed from its words. An unknown term has no rows.
create macro read_terms(asked) as table
with _typed as materialized (
    select term, walks.written_key(term) as written, walks.term_key(term) as key
    from (select distinct term from query_table(asked))
    where not walks.is_too_long(term)
),
_phrases as (
    from _typed where regexp_matches(key, '[ -]') and not regexp_matches(key, '%\d|#\d+$|\.[nvasr]\.\d+$')
),
-- Spellings of the whole term come in order of preference, and the pieces of a phrase come last.
_spellings as materialized (
    select term, written, key, 1 as choice from _typed

    union all
    select term, null, unnest([replace(key, '-', ' '), replace(key, '-', '')]), unnest([2, 3])
    from _phrases
    where not regexp_matches(key, '(^| )-')

    union all
    select term, written, key, 4 from walks.term_pieces('_phrases')
),
_entries as materialized (
    from walks.terms where key in (select unnest([key, written]) from _spellings)
),
-- The table has a key with capitals only where they change the reading, as in AIDS.
_found as (
    select term, choice, key, node, name, share
    from (select term, choice, if(written in (select key from _entries), written, key) as key from _spellings)
    left join _entries using (key)
    qualify bool_and(node is not null) over (partition by term, choice)
),
_chosen as (
    from _found
    qualify choice = min(choice) over (partition by term)
)
select
    term,
    if(choice < 4, min(key), null) as key,
    node,
    min(name) as name,
    sum(share) / sum(sum(share)) over (partition by term) as share,
    choice = 4 as composed
from _chosen
group by term, node, choice;
