-- Each pair's best row of a table (id1, id2, synset1, synset2, score). A pair with no row scores 0.
create macro best_senses(id_pairs, sense_scores) as table
with _best as (
    select id1, id2, max(score) as score, arg_max([synset1, synset2], (score, -synset1, -synset2)) as synsets
    from query_table(sense_scores)
    group by id1, id2
)
select id1, id2, coalesce(score, 0)::double as score, synsets
from query_table(id_pairs)
left join _best using (id1, id2);
