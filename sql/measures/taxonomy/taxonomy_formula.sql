-- A taxonomy measure for two senses and one common ancestor: the edges between them by way of it, its depth,
-- the taxonomy's height, the ancestor's information content, and the total of the two senses' own.
create macro taxonomy_formula(kind, distance, depth, height, shared, total) as
case
    when kind = 'path' then 1 / (distance + 1)
    when kind = 'wup' then 2 * depth / (2 * depth + distance)
    when kind = 'lch' then ln(2 * greatest(height, 1) / (distance + 1))
    when kind = 'res' then shared
    when kind = 'lin' then 1 - (total - 2 * shared) / greatest(total, 1e-12)
    when kind = 'jcn' then 1 / greatest(total - 2 * shared, 1e-6)
end;
