-- The words of own definitions that the vector measure knows.
create view gloss_counts as
select synset, node as token, count(*)::smallint as count
from (select synset, unnest(words) as name from new_synsets)
join wordnet_nodes using (name)
where node in (select token from wordnet_gloss_counts)
group by synset, node;
