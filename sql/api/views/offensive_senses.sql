-- The senses that are marked as slurs, obscenities or disparagement, and every sense of a word that is avoided for one.
-- `avoid_word` says that the word is unsafe in any sense. It is false for an everyday word, such as boy or screw.
create view offensive_senses as
select token, word, synset, lemma, avoid_word
from walks.withheld_senses
where reason in ('marked', 'word');
