-- Whether a term may stand in a synonym file. An analyzer drops stop words, and some drop digits. Lucene refuses a term that
-- then has a gap, or nothing left.
create macro suits_analyzers(term) as
regexp_matches(term, '\pL\pL')
    and not list_has_any(regexp_extract_all(term, '\pL+'), (select list(function_word) from walks.function_words));
