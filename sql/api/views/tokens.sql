-- Each token as users read it, with its parts of speech and SemCor count.
create view tokens as
from $stored(lexicon, tokens);
