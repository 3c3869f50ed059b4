-- What may be typed for each word of a corpus.
create view corpus_forms as
from $stored(corpus, forms);
