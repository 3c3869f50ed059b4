-- The usual plural of each noun, and the usual forms of each verb.
create view inflections as
from $stored(usage, inflections);
