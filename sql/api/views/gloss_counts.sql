-- How often each gloss uses each word of the vector measure's vocabulary.
create view gloss_counts as
from $stored(glosses, gloss_counts);
