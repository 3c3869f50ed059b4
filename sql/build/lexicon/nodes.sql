-- Every node that a graph may use, with its SemCor count.
create table nodes as
select synset as node, 'synset' as kind, name, synsets.pos, sum(count)::integer as count
from synsets join senses using (synset)
group by all

union all
select word, 'word', lemma || '#' || pos, pos, count
from words

union all
select token, 'token', lemma, null, sum(count)::integer
from words
group by all;
