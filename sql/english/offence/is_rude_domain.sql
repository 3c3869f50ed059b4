-- Whether a noun synset with these lemmas is one of the usage domains by which WordNet marks offensive senses.
create macro is_rude_domain(lemmas) as
list_has_any(lemmas, ['ethnic_slur', 'obscenity', 'disparagement']);
