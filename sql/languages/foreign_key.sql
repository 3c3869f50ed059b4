-- A foreign term with its capitals and accents, but with straight quotes, single spaces, a final sigma, and none of the vowel
-- signs that Hebrew and Arabic mostly leave out.
create macro foreign_key(text) as
regexp_replace(trim(regexp_replace(
    regexp_replace(translate(nfc_normalize(text), '’‘ʼ`´‐‑–—־', repeat(chr(39), 5) || repeat('-', 5)), '[\x{0591}-\x{05C7}\x{064B}-\x{065F}\x{0670}\x{0640}]', '', 'g'),
    '[\s\p{Z}_\x{200B}\x{FEFF}]+', ' ', 'g'
)), 'σ( |$)', 'ς\1', 'g');
