-- Each noun and verb with its depth, its taxonomy's height, the synsets it covers, and its information content.
create view concepts as
from $stored(taxonomy, concepts);
