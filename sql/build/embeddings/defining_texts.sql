-- The text that stands for each synset. Examples help to tell a word's senses apart. A synset whose words have no other
-- sense needs none, and is cut short, since the definitions take most of a build's time.
create table defining_texts as
with contested as (
    select synset from senses qualify count(*) over (partition by word) > 1
)
select
    synset,
    replace(array_to_string(if(is_contested, lemmas, lemmas[:2]), ', '), '_', ' ') || ': ' || if(
        is_contested,
        array_to_string([definition] || examples[:2], '; '),
        array_to_string(string_split(definition, ' ')[:18], ' ')
    ) as text
from (select *, synset in (from contested) as is_contested from synsets)
where synset in (select synset from embedded_senses);
