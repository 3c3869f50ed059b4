-- For each synset, word and token, the tokens that oppose any of its senses.
create table antonyms as
with opposed as (
    select distinct unnest([own.synset, own.word, own.token]) as node, other.token
    from opposites
    join senses as own using (synset)
    join senses as other on other.synset = opposite
)
select node, list(token order by token) as tokens
from opposed
group by node;
