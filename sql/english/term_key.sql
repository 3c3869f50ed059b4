-- A term as the terms table spells it: lower case, no accents, straight quotes, single spaces.
create macro term_key(term) as
-- Sense keys of satellites are written with and without their head's position marker.
regexp_replace(lower(walks.written_key(term)), '\((?:a|p|ip)\)(:\d\d)$', '\1');
