-- For each node, the everyday words that would be slurs beside it.
create view slurs_for as
from $stored(usage, slurs_for);
