-- A taxonomy measure for two senses and one common ancestor: the edges between them by way of it, its depth,
-- the taxonomy's height, and the information content of the ancestor and of each sense.
create macro taxonomy_formula(kind, distance, depth, height, shared, own1, own2) as
case $cases end;
