-- The phrases behind the extended Lesk score of two tables of one synset each, but not the runs inside them.
create macro shared_phrases(first_synset, second_synset) as table
with _shared as materialized (
    select distinct phrase
    from walks.gloss_phrases(first_synset) as a
    join walks.gloss_phrases(second_synset) as b using (phrase, copy)
    where walks.text_pairs(a.texts, b.texts) > 0
)
select phrase
from _shared as shorter
where not exists (
    from _shared as longer
    where longer.phrase != shorter.phrase and contains(' ' || longer.phrase || ' ', ' ' || shorter.phrase || ' ')
)
order by len(string_split(phrase, ' ')) desc, phrase;
