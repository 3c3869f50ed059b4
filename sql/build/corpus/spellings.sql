-- Each distinct spelling with its key, and the word that it counts as: the parser's lemma, or WordNet's likeliest.
create table spellings as
with counted as (
    select
        written,
        lemma,
        regexp_replace(term_key(written), '''s$', '') as form,
        if(written = upper(written), written, form) as acronym,
        count(*) as count
    from (select written, coalesce(lemma, '') as lemma from occurrences)
    group by written, lemma
),
known as (
    select key as form, term_key(split_part(first(name order by share desc, node), '#', 1)) as base
    from terms
    where key in (select unnest([form, acronym]) from counted)
    group by key
)
select
    written,
    lemma,
    form,
    count,
    case
        when lemma != '' then term_key(lemma)
        when form in (from function_words) then form
        else coalesce(acronyms.base, known.base, form)
    end as word
from counted
left join known using (form)
left join (select form as acronym, base from known) as acronyms using (acronym);
