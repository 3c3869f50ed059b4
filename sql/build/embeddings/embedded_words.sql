-- The words to embed, the commonest first. A vocabulary is joined by a sample of common words, for the mean to be taken over.
create table embedded_words as
select token, word, (row_number() over (order by count desc, token) - 1)::integer as place
from tokens
where not exists (from vocabulary)
    or (count > 0 and token % 40 = 0)
    or word in (select replace(split_part(name, '#', 1), '_', ' ') from read_terms('vocabulary'));
