-- A term in one part of speech, unless it already names its own.
create macro narrowed(term, pos) as
case
    when pos is null or walks.term_key(term) = '' then term::varchar
    when regexp_matches(trim(term::varchar), '(?i)#[nvar](#\d+)?$|%\d:|\.[nvasr]\.\d+$') then term::varchar
    else trim(term::varchar) || '#' || pos
end;
