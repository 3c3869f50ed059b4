-- The tokens that may be listed as neighbours.
create view listed_tokens as
with _all as (from walks.tokens)
from walks.listed_among('_all');
