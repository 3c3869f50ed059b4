-- A term as the terms table spells it: lower case, no accents, straight quotes, single spaces.
create macro term_key(term) as
regexp_replace(
    trim(regexp_replace(
        translate(lower(strip_accents(term::varchar)), '’‘ʼ`´‐‑–—', repeat(chr(39), 5) || repeat('-', 4)),
        '[\s\p{Z}_\x{200B}\x{FEFF}]+', ' ', 'g'
    )),
    -- Sense keys of satellites are written with and without their head's position marker.
    '\((?:a|p|ip)\)(:\d\d)$', '\1'
);
