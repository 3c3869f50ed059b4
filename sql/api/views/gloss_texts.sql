-- The content words of each definition, example and lemma, as base forms in order.
create view gloss_texts as
from $stored(glosses, gloss_texts);
