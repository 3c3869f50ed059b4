-- The sum of each stored vector's entries, as they were written.
create view entry_sums as
from $stored(walks, sums);
