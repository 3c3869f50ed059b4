-- Dependency triples and their inverses, counted.
create table triples as
with stated as (
    select term_key(head) as head, relation, term_key(coalesce(lemma, written)) as dependent, count(*) as count
    from parsed
    where head is not null
    group by all
),
both_ways as (
    select head as word, relation, dependent as other, count from stated
    union all
    select dependent, relation || '-of', head, count from stated
)
select word, relation, other, sum(count)::double as count from both_ways group by all;
