-- Nodes that land alike share one solve and one stored vector. Common words come first, so that
-- everyday look-ups touch few files, and among the uncounted the tokens, which a search reads.
create table distinct_walks as
select
    (row_number() over (order by max(count) desc, bool_or(kind = 'token') desc, synset_list, chances) - 1)::integer as vector,
    synset_list,
    chances
from landings
join nodes using (node)
group by synset_list, chances;
