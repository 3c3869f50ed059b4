-- One row per word and synset.
create table senses as
select
    words.word,
    words.token,
    keyed_senses.synset,
    keyed_senses.lemma,
    keyed_senses.pos,
    keyed_senses.sense_number,
    keyed_senses.sense_key,
    keyed_senses.count
from keyed_senses
join words using (lemma, pos);
