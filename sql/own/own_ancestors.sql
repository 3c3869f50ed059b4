-- The fewest edges from each own synset that the taxonomy can place up to each ancestor.
create view own_ancestors as
from $stored(own, own_ancestors);
