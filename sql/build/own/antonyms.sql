-- The whole list of opposed tokens, for each node that has an own term or is one.
create view antonyms as
with all_senses as materialized (
    select synset, word, token from senses union all select synset, word, token from wordnet_senses
),
opposed as (
    select synset, opposite from wordnet_opposites
    where synset in (select synset from senses) or opposite in (select synset from senses)
    union
    select source, target from relations where relation = 'antonym'
),
added as materialized (
    select distinct unnest([sense.synset, sense.word, sense.token]) as node, opposing.token
    from opposed
    join all_senses as sense using (synset)
    join all_senses as opposing on opposing.synset = opposite
)
select node, list(token order by token) as tokens
from (from added union select node, unnest(tokens) from wordnet_antonyms semi join added using (node))
group by node;
