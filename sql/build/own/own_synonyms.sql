-- The synonyms that the user gave, but for the words that are never added to a search.
create view own_synonyms as
from pairs
where replace(synonym, ' ', '_') not in (select lemma from wordnet_withheld_senses where avoid_word);
