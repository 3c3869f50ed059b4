-- A term with its capitals, but with no accents, and with straight quotes and single spaces.
create macro written_key(term) as
trim(regexp_replace(
    translate(strip_accents(term::varchar), '’‘ʼ`´‐‑–—', repeat(chr(39), 5) || repeat('-', 4)),
    '[\s\p{Z}_\x{200B}\x{FEFF}]+', ' ', 'g'
));
