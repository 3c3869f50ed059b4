-- For models that store no own vectors, the heaviest of WordNet's nodes that each own node is mixed from. Those models store
-- no walks of senses either, so a word that mostly has the sense stands for it. Without such a word, a minor sense is left out.
create view stand_ins as
with shares as (
    select synset, word, (count + 0.1) / sum(count + 0.1) over (partition by word) as share from wordnet_senses
),
main_words as (
    select synset, arg_max(word, (share, -word)) filter (share > 0.6) as word from shares group by synset
),
heaviest as (
    select node, coalesce(word, part) as stand_in, sum(weight) as weight
    from (select *, weight / max(weight) over (partition by node) as strength from mixed)
    left join main_words on synset = part
    where synset is null or word is not null or strength > 0.8
    group by node, stand_in
    qualify row_number() over (partition by node order by sum(weight) desc, stand_in) <= 8
)
select heaviest.node, stand_in, kind = 'synset' as is_sense, weight / sum(weight) over (partition by heaviest.node) as portion
from heaviest
join wordnet_nodes on wordnet_nodes.node = stand_in;
