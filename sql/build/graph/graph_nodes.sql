-- The Synset, TokenPOS and Token nodes of this model.
create table graph_nodes as
from nodes
where node in (select unnest([synset, word, token]) from graph_senses);
