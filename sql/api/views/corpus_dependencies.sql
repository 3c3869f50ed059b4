-- Each word's dependency contexts with positive mutual information.
create view corpus_dependencies as
from $stored(corpus, dependencies);
