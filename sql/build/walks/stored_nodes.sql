-- The nodes that a model stores vectors for. One that stores probabilities walks a synset on the spot.
create view stored_nodes as
select node
from lead_ins
where steps = 0 and (getvariable('walk').lifted or not landed);
