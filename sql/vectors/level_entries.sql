-- The entries of the cosine models' vectors, with weights that are not yet scaled to length 1.
create view level_entries as
from $stored(walks, entries);
