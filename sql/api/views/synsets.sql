-- One row per synset. Its number is also its node. byte_offset and ili are its ids outside wordwalk.
create view synsets as
from $stored(lexicon, synsets)
-- Format 1 lacks these two columns.
union all by name select null::varchar as language, null::varchar as ili where false;
