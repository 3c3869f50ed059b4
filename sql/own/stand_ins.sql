-- The nodes of WordNet's that stand for each own node in a model of probabilities.
create view stand_ins as
from $stored(own, stand_ins);
