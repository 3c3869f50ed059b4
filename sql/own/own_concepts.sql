-- Each own synset that the taxonomy can place, with how much more information it has than each of WordNet's that it stands on.
create view own_concepts as
from $stored(own, own_concepts);
