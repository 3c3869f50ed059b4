-- A term in a language, unless it already names its own.
create macro in_language(term, lang) as
if(
    coalesce(lower(trim(lang)), '') in ('', 'en') or walks.term_key(term) = '' or walks.without_language(term) != term::varchar,
    term::varchar,
    trim(term::varchar) || '@' || trim(lang)
);
