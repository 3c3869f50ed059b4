-- The BM25 weight of each stem in each passage, with k1 = 1.2 and b = 0.75. A passage is a document, or 400 words of a longer one.
-- Beyond five million content words they are sampled, so that a query takes no longer in a larger corpus.
create table passages as
with counted as materialized (
    select (document << 16) + position // 400 as place, id, count(*)::integer as count
    from occurrences
    join (select written, id from stemmed_words join stems using (stem)) using (written)
    where hash(place) % (select 1 + coalesce(sum(count), 0) // 5000000 from stems) = 0
    group by all
),
lengths as materialized (
    select place, (row_number() over (order by place) - 1)::integer as passage, sum(count) / avg(sum(count)) over () as length
    from counted
    group by place
),
rarities as (
    select id, ln(1 + ((select count(*) from lengths) - count(*) + 0.5) / (count(*) + 0.5)) as idf from counted group by id
)
select passage, id, (idf * count / (count + 1.2 * (0.25 + 0.75 * length)))::float as weight
from counted
join lengths using (place)
join rarities using (id);
