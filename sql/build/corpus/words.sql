-- The words that are frequent enough, numbered from the commonest. Content words alone are a window's contexts.
create table words as
with counted as (
    select word, sum(count)::bigint as count
    from spellings
    where regexp_matches(word, '[\pL\pN]')
    group by word
)
select
    (row_number() over (order by count desc, word) - 1)::integer as id,
    word,
    count,
    regexp_matches(word, '\pL') and word not in (from function_words) and not regexp_matches(word, 'n''t$|^''') as content
from counted
where count >= coalesce(getvariable('corpus').min_count, (select least(1 + sum(count) // 250000, 5) from counted));
