-- The stem of each content word within each spelling: `high-speed` has two.
create table stemmed_words as
from (select written, unnest(pieces) as form, unnest(stemmed) as stem from analyzed)
where form not in (from function_words);
