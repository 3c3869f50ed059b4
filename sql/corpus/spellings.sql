-- Each distinct spelling with its key, and the word that it counts as: the parser's lemma, or WordNet's likeliest.
create table spellings as
with counted as (
    select
        written,
        lemma,
        regexp_replace(term_key(written), '''s$', '') as form,
        count(*) as count
    from (select written, coalesce(lemma, '') as lemma from occurrences)
    group by written, lemma
),
known as (
    select key as form, term_key(split_part(first(name order by share desc, node), '#', 1)) as base
    from terms
    where key in (select form from counted)
    group by key
)
select
    written,
    lemma,
    form,
    count,
    case when lemma != '' then term_key(lemma) when form in (from function_words) then form else coalesce(base, form) end as word
from counted
left join known using (form);
