-- For pairs (id1, id2): the cosine. Contrast makes some weights negative, and opposites then score 0.
create macro walk_cosine(id_pairs, entries) as table
select id1, id2, greatest(score, 0) as score
from walks.power_product(id_pairs, entries, 1, 1, 2, 1);
