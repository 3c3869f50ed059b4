-- Pointers by name. A lexical one also gives the lemma at each end.
create view source_relations as
select
    pointers.id as source_id,
    targets.id as target_id,
    relation,
    lower(sources.lemmas[nullif(source_lemma, 0)]) as source_lemma,
    lower(targets.lemmas[nullif(target_lemma, 0)]) as target_lemma
from pointers
join pointer_types using (symbol)
join source_synsets as targets using (pos, byte_offset)
join (select id, lemmas from source_synsets) as sources on sources.id = pointers.id;
