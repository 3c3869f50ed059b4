-- How often two content words stand within the window of each other in one document, and their PMI.
create view windows as
with placed as materialized (
    select (document << 24) + position as place, id
    from occurrences
    join (from spellings join words using (word) where content) as known
        on known.written = occurrences.written and known.lemma = coalesce(occurrences.lemma, '')
),
unordered as materialized (
    select least(a.id, b.id) as low, greatest(a.id, b.id) as high, count(*)::integer as count
    from (select id, place + unnest(range(1, getvariable('corpus').window + 1)) as place from placed) as a
    join placed as b using (place)
    group by all
),
counts as not materialized (
    select low as id, high as context, if(low = high, 2 * count, count) as count from unordered
    union all
    select high, low, count from unordered where low != high
),
totals as materialized (
    select id, sum(count)::double as total from counts group by id
)
select
    counts.id,
    context,
    count,
    ln(count * (select sum(total) from totals) / (of_word.total * of_context.total))::float as information
from counts
join totals as of_word using (id)
join totals as of_context on of_context.id = context;
