-- A value as SQL text, for a query that is put together as it is planned.
create macro quoted(given) as chr(39) || replace(given::varchar, chr(39), repeat(chr(39), 2)) || chr(39);
