-- The centred embedding, of length 1, of each word that blend has precomputed.
create view embeddings as
from $stored(embeddings, embeddings);
