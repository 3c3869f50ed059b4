-- For each dimension, the words' vectors that have it among their heaviest entries. A weight is (level / 31)².
create view postings as
from $stored(neighbors, postings);
