-- Whether a phrase denies or excludes something.
create macro is_negated(term) as
regexp_matches(walks.term_key(term), '[ -]') and (
    regexp_matches(walks.term_key(term), '(^| )-[^ -]|n''t\b')
    or list_has_any(regexp_split_to_array(walks.term_key(term), '[ -]+'), (select list(negation) from walks.negations))
);
