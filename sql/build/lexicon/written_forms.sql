-- How each word is written in its synsets, with its capitals.
create table written_forms as
select distinct word, written_key(written) as written
from (select synset, unnest(lemmas) as written from numbered_synsets) as members
join senses on senses.synset = members.synset and senses.lemma = lower(written);
