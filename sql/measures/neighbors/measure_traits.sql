-- What the order of neighbours needs to know of each measure.
create view measure_traits as
from (values $traits) as traits (name, is_cosine, is_association, reads_lexicon, nothing_shared, gap);
