-- Every word of the corpus by document and position, with its lemma where a parser gave one.
create view occurrences as
with split as (
    select document, regexp_extract_all(text, '[\pL\pN][\pL\pM\pN]*(?:[-''’][\pL\pM\pN]+)*') as found
    from lines
)
select document, generate_subscripts(found, 1)::integer as position, unnest(found) as written, null::varchar as lemma
from split

union all
select document, position, written, lemma from parsed;
