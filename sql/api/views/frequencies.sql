-- Each token's Zipf frequency by wordfreq: 3 is once in a million words, and 0 unseen. A phrase is rated by its words.
create view frequencies as
from $stored(usage, frequencies);
