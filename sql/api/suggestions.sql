-- Up to five words that are spelled like a term, the nearest and commonest first.
create macro suggestions(term) as table
with _typed as (
    select regexp_replace(walks.term_key(term), '[#%].*|\.[nvasr]\.\d+$', '') as key
),
_near as (
    select word, count, damerau_levenshtein(word, key) as distance
    from walks.tokens, _typed
    -- The distance counts bytes, so it means nothing in another script.
    where strlen(key) = length(key) and abs(length(word) - length(key)) <= 2 and distance <= least(length(key) // 3, 2)
)
select word
from _near
qualify min(distance) over () > 0 or distance = 0
order by distance, count desc, word
limit 5;
