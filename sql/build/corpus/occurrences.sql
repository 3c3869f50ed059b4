-- Every word of the corpus by document and position, with its lemma where a parser gave one.
create view occurrences as
with split as (
    select document, coalesce(start, 0) as start, written_words(text) as texts
    from lines
    left join piece_starts using (document, piece)
)
select document, start + generate_subscripts(texts, 1)::integer as position, unnest(texts) as written, null::varchar as lemma
from split

union all
select document, position, written, lemma from parsed;
