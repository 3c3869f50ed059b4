-- The five kinds of edge of section 4.1 of Xu (2011).
create view weighted_edges as
from sense_edges
union all from token_edges
union all from gloss_edges
union all select source, target, 'overlap', words_in_common from shared_words
union all from relation_edges;
