-- For each later piece of a long line, how many words of the line stand before it.
create table piece_starts as
with counted as (
    select document, piece, len(written_words(text)) as size
    from lines
    where document in (select document from lines where piece = 1)
)
select document, piece + 1 as piece, sum(size) over (partition by document order by piece)::integer as start
from counted;
