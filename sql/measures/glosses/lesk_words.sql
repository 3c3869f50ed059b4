-- The distinct content words of the definitions of a table's synsets.
create macro lesk_words(synset_table) as table
select distinct synset, unnest(words) as word
from walks.gloss_texts
where field = 'definition' and synset in (select synset from query_table(synset_table));
