-- Each word of the language in each of its synsets, and how much that sense weighs. No wordnet here counts its senses, so one weighs
-- more for each source that has it, and for being common in English. Many were made by translating every sense of an English word,
-- so it also weighs by its share of the English word that has most senses in common with this one.
create table foreign_senses as
with attested as materialized (
    select word, synset, count(distinct source) as sources, bool_and(is_form) as is_form
    from entries
    join linked_synsets using (ili)
    group by word, synset
),
translated as (
    select attested.word, synset, count, share, count(*) over (partition by attested.word, token) as senses_in_common
    from attested
    join sense_shares using (synset)
),
english as (
    select word, synset, pow(1 + sum(count), 0.15) * pow(arg_max(share, (senses_in_common, share)), 0.3) as commonness
    from translated
    group by word, synset
)
select
    word,
    lower(word) as key,
    synset,
    regexp_replace(name, '^(.*)\.(\w)\.0?(\d+)$', '\1#\2#\3') as name,
    pos,
    is_form,
    synset in (select source from relations where relation = 'instance_hypernym') as is_name,
    pow(sources, 1.5) * commonness as weight
from attested
join synsets using (synset)
join english using (word, synset);
