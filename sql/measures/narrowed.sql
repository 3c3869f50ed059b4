-- A term in one part of speech, unless it already names its own. A language that it names stays at its end.
create macro narrowed(term, pos) as
case
    when pos is null or walks.term_key(term) = '' then term::varchar
    when regexp_matches(trim(walks.without_language(term)), '(?i)#[nvar](#\d+)?$|%\d:|\.[nvasr]\.\d+$') then term::varchar
    else trim(walks.without_language(term)) || '#' || pos || trim((term::varchar)[length(walks.without_language(term)) + 1:])
end;
