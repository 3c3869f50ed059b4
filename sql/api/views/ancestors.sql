-- The fewest edges from each noun and verb up to each ancestor. -1 is the verbs' virtual root.
create view ancestors as
from $stored(taxonomy, ancestors);
