-- One row per word and synset.
create table senses as
select
    words.word,
    words.token,
    numbered_senses.synset,
    numbered_senses.lemma,
    numbered_senses.pos,
    numbered_senses.sense_number,
    numbered_senses.sense_key,
    numbered_senses.count
from numbered_senses
join words using (lemma, pos);
