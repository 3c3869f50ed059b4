-- The code under which a language was added, by any of its names, or NULL.
create macro language_code(tag) as ($language_codes)[tag];
