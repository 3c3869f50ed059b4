-- For each synset, word and token, the tokens that oppose any of its senses.
create table antonyms as
with opposed as (
    select distinct unnest([sense.synset, sense.word, sense.token]) as node, opposing.token
    from opposites
    join senses as sense using (synset)
    join senses as opposing on opposing.synset = opposite
)
select node, list(token order by token) as tokens
from opposed
group by node;
