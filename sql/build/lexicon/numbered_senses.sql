-- The reader's senses, with their synsets' numbers and parts of speech.
create table numbered_senses as
select lemma, pos, synset, sense_number, sense_key, count
from source_senses
join numbered_synsets using (id);
