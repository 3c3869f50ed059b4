-- A table with columns word1 and word2, named as text, plus its ${name}_score and reason. $about
create macro ${name}_pairs(pair_table$parameters) as table
select given.*, scored.score as ${name}_score$source, scored.reason
from query_table(pair_table) as given
join walks.${name}_scores(pair_table$arguments) as scored
    on scored.word1 is not distinct from given.word1::varchar
    and scored.word2 is not distinct from given.word2::varchar;
