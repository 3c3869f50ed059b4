-- Pairs of ways to write or name one thing, each in both directions.
create view variants as
from $stored(usage, variants);
