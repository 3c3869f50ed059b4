-- The entries of every cosine model's vectors. In format 1 a dimension is a node, and there is no entry to check.
create view cosine_entries as
from walks.level_entries
$format_1_entries;
