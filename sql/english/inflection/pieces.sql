-- The single words that lemmas are made of.
create table pieces as
select distinct pos, unnest(regexp_split_to_array(spelling, '[ -]')) as piece
from words;
