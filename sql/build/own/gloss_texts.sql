-- The content words of own definitions and terms.
create view gloss_texts as
select synset, 'definition' as field, words from new_synsets where len(words) > 0
union all
select synset, 'lemma', string_split(lemmas[1], '_') from synsets;
