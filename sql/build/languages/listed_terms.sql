-- What each listed word stands for. A key in lower case also has the senses of the word with capitals, as `essen` has those of the
-- German noun, at a lower weight. It has those of a name only if it has no others.
create table listed_terms as
with keyed as (
    select word as key, word, synset, name, pos, weight from foreign_senses where word != key
    union all
    select key, word, synset, name, pos, weight * if(word = key, 1, 0.3)
    from foreign_senses
    qualify word = key or not is_name or not bool_or(word = key) over (partition by key)
),
merged as (
    select key, synset, name, pos, max(weight) as weight, arg_min(word, (word != key, word)) as word from keyed group by all
)
select
    key,
    arg_min(word, (word != key, word)) over (partition by key) as word,
    synset as node,
    name,
    pos,
    (weight / sum(weight) over (partition by key))::float as share,
    sum(weight) over (partition by key) as evidence
from merged;
