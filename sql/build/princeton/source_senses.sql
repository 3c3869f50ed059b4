-- Senses with their keys and SemCor counts. Lemmas that differ only in case share a sense.
create view source_senses as
select id, lemma, sense_number, min(sense_key) as sense_key, max(count) as count
from indexed_senses
join parsed_keys using (lemma, pos, byte_offset)
join source_synsets using (pos, byte_offset)
group by all;
