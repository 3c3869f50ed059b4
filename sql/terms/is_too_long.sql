-- Whether a term is past the limit that every interface has.
create macro is_too_long(term) as length(term::varchar) > 200;
