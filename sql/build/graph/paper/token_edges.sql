-- Token to TokenPOS, by the weight that leaves the TokenPOS.
create view token_edges as
select token as source, word as target, 'token' as kind, sum(weight) as weight
from graph_senses
join sense_edges on source = word and target = synset
group by token, word;
