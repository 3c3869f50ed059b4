-- TokenPOS to Synset, by SemCor count. The pseudo-count keeps unseen senses reachable.
create view sense_edges as
select word as source, synset as target, 'sense' as kind, count + getvariable('graph').pseudo_count as weight
from graph_senses;
