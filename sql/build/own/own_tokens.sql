-- For each own token, the token of WordNet's that it replaces or -1, and the last one that comes before it alphabetically.
create view own_tokens as
select
    own_words.token,
    coalesce(twins.node, -1) as replaced,
    coalesce(earlier.node, -1) as follows
from own_words
left join twins on twin = own_words.token
asof left join (select node, name from wordnet_nodes where kind = 'token') as earlier on own_words.lemma > earlier.name;
