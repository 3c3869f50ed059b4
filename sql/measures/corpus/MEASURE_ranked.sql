-- For the macro neighbors: the MEASURE score of each term with every word of a corpus, which WordNet may lack.
create macro MEASURE_ranked(asked, judged, options$parameters) as table
-- The check has a branch of its own, since DuckDB drops the other once it sees that no corpus has the name.
select null as word1, null as word2, null as score, null as reason, null as share from query_table(asked) where not $options_are_sound

union all
select term, word, score, null, null from walks.corpus_ranking(asked, corpus, 'MEASURE', $weighting);
