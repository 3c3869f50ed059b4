-- The relation and word behind each dependency context.
create view corpus_contexts as
from $stored(corpus, dependency_contexts);
