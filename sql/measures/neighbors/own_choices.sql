-- The terms in the first column of a table, each with the token that it is read as, and its main word's parts of speech.
create macro own_choices(listed) as table
with _terms as materialized (
    select distinct term::varchar as term from query_table(listed) as given (term) where term is not null
),
_main_words as (
    select term, bool_or(composed) as composed, replace(split_part(arg_max(name, (share, -node)), '#', 1), '_', ' ') as word
    from walks.read_terms('_terms')
    group by term
)
select if(composed, null, token) as token, term as word, coalesce(pos, '') as pos
from _terms
left join _main_words using (term)
left join walks.tokens using (word);
