-- The senses that are marked as an American, British or other regional spelling.
create view marked_spellings as
select distinct senses.token, senses.synset
from relations
join senses on senses.synset = source and senses.word = source_word
where relation = 'usage' and target in (from spelling_marks);
