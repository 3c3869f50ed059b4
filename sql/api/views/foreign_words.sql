-- The words of each added language, with a row for each sense. `share` is how much of the word that sense is, and `familiarity`
-- how readily the word is listed as a neighbour, which is 0 for a slur.
create view foreign_words as
select language, * exclude (language) from $stored(words, words);
