-- The words of another language that may be close to some terms, each as `chien@fr`: the SQL form of
-- measures/foreign_neighbors.py, which names the numbers. The stored English neighbours of the terms' senses lead to them.
create macro foreign_choices(read_table, option_table) as table
with _seeds as materialized (
    select node, share from query_table(read_table), query_table(option_table) where is_near and target is not null and share >= 0.03
),
_lists as materialized (
    select model, vector as list, walks.shard_of(vector, lists := true) as shard, share
    from walks.starts
    join _seeds using (node)
    where model = (select list_model from query_table(option_table))
),
_near as (
    select token, sum(share * score) as score
    from (
        select share, unnest(tokens) as token, unnest(billionths) / 1e9 as score
        from (from walks.neighbor_lists semi join _lists using (model, shard, list))
        join _lists using (model, shard, list)
    )
    group by token
),
_own_senses as materialized (
    select synset, sqrt(sum(_seeds.share * senses.share)) as score
    from _seeds
    join (
        select distinct node, synset, if(node = synset, 1, share) as share from (select unnest([token, word, synset]) as node, * from walks.sense_shares)
    ) as senses using (node)
    group by synset
),
_synsets as (
    select synset, max(score) as score
    from (from _own_senses union all select synset, score * sqrt(share) from _near join walks.sense_shares using (token))
    group by synset
),
_words as materialized (
    from walks.foreign_words, query_table(option_table)
    where language = target and coalesce(pos = needed_pos, true)
),
_rated as (
    select
        word || '@' || target as term,
        if(is_familiar, pow(familiarity::double, if(is_association, 1, 0.6)), 1) as weight,
        sum(share * score) * weight as estimate,
        coalesce(bool_or(is_main and synset in (select opposite from walks.opposites semi join _own_senses using (synset))), false) as antonym,
        any_value(wanted) as wanted,
        any_value(with_antonyms) as with_antonyms
    from _words
    join _synsets using (synset)
    group by word, target, familiarity, is_familiar, is_association
)
select term as word, weight, antonym
from _rated
where weight > 0 and (with_antonyms or not antonym) and lower(term) not in (select lower(key) from query_table(read_table) where key is not null)
qualify row_number() over (order by estimate desc, term) <= 3 * wanted + 40;
