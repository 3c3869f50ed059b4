-- A term as a corpus spells it. A corpus knows no parts of speech.
create macro corpus_key(term) as regexp_replace(walks.term_key(term), '(#[nvar])?(@en)?$', '');
