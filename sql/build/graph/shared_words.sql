-- Pairs of synsets that have words in common, both ways, with how many.
create view shared_words as
select sources.synset as source, targets.synset as target, count(*) as words_in_common
from graph_senses as sources
join graph_senses as targets using (word)
where sources.synset != targets.synset
group by all;
