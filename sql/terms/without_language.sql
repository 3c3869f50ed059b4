-- A term without the language that it names.
create macro without_language(term) as
regexp_replace(term::varchar, '(\S)@[A-Za-z]{2,8}(?:[-_]\w{2,8})* *$', '\1');
