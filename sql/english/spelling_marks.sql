-- The synsets by which Open English WordNet marks a regional spelling. Princeton's WordNets have none.
create view spelling_marks as
select synset from walks.senses where lemma in ('american_spelling', 'australian_spelling', 'british_spelling', 'canadian_spelling');
