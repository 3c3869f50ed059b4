-- How each `term` of a table is read: the nodes that it stands for, with shares that sum to 1.
-- A phrase that is no entry is composed from its words. An unknown term has no rows.
create macro read_terms(asked) as table
with _typed as materialized (
    select term, walks.term_key(term) as key
    from (select distinct term from query_table(asked))
),
_phrases as (
    select term, regexp_split_to_array(key, '[ -]+') as pieces
    from _typed
    where regexp_matches(key, '[ -]') and not regexp_matches(key, '%\d|#\d+$|\.[nvasr]\.\d+$')
),
-- Spellings of the whole term come in order of preference; the pieces of a phrase come last.
_spellings as materialized (
    select term, unnest([key, replace(key, '-', ' '), replace(key, '-', '')]) as key, unnest([1, 2, 3]) as choice
    from _typed

    union all
    select term, piece, 4
    from (select term, unnest(pieces) as piece from _phrases)
    where piece != '' and piece not in (select function_word from walks.function_words)
),
_found as (
    select term, choice, key, node, name, share
    from _spellings
    left join (from walks.terms where key in (select key from _spellings)) using (key)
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
