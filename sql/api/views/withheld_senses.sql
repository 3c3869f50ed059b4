-- The senses that are never added to a query or a synonym file. `reason` is marked (as offensive), word (avoided in
-- every sense), phrase (holding such a word) or slang (likely so).
-- `avoid_word` says that all the word's senses are here.
create view withheld_senses as
from $stored(usage, withheld_senses);
