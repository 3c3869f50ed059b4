-- How often each word shares a gloss with every other.
create view cooccurrences as
from $stored(glosses, cooccurrences);
