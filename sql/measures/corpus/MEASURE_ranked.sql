-- The MEASURE score of a term with every allowed word of a corpus, which the macro neighbors ranks. A word that WordNet
-- lacks has no part of speech.
create macro MEASURE_ranked(asked, judged$parameters) as table
-- The check has a branch of its own, since DuckDB drops the other once it sees that no corpus has the name.
select null as word, null as score, null as antonym, null as place from query_table(asked) where not $options_are_sound

union all
select word, score, coalesce(antonym, false), word
from walks.corpus_ranking(asked, corpus, 'MEASURE', $weighting)
cross join query_table(asked)
left join query_table(judged) using (word)
where coalesce(allowed, needed_pos is null);
