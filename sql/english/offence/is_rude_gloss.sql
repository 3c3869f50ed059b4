-- Whether a definition says that its words offend. It must speak of the word: an offensive term does, an offensive
-- odor does not. `utter` and `complete` are "(often pejorative) intensifiers", and offend nobody.
create macro is_rude_gloss(definition) as
not contains(definition, 'pejorative) intensifiers') and regexp_matches(lower(definition), replace(
    '\((ethnic|racial) slur\)'
    || '|RUDE\)? (\w+ )?(terms?|names?|words for|slang|reference)\b'
    || '|\((often |sometimes |usually |now |used )?RUDE(\)|,| of | slang)'
    || '|\bterm\b.* (considered|regarded as) RUDE',
    'RUDE',
    '\b(offensive|vulgar|obscene|derogatory|disparaging|pejorative|insulting|contemptuous)(ly)?\b'
));
