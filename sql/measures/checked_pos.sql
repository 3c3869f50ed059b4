-- The option pos as n, v, a or r, or NULL if it is not given.
create macro checked_pos(tag) as
coalesce(walks.part_of_speech(tag), error(walks.tag_problem(tag) || '. Use n, v, a or r.'));
