-- The language that a term names, as fr for `chien@fr-CA`. NULL for English, whether it is named or not.
create macro language_tag(term) as
nullif(regexp_replace(lower(regexp_extract(trim(term::varchar), '\S@([A-Za-z]{2,8})(?:[-_]\w{2,8})*$', 1)), '^eng?$', ''), '');
