-- Everything that a user may type, by its term_key, with the nodes that it stands for.
create table terms as
with by_lemma as (
    select form, scope, token, lemma, count(*) = any_value(parts_of_speech) as whole, sum(share) as share
    from readings
    where scope = ''
    group by form, scope, token, lemma
),
-- A form of every part of speech of a lemma is that lemma's token, so `dogs` equals `dog`.
tokens as (
    select form as key, token as node, lemma as name, share
    from by_lemma
    where whole
),
single_words as (
    select form || scope, word, lemma || '#' || pos, share
    from readings
    anti join (from by_lemma where whole) using (form, scope, token)
),
sense_names as (
    select
        unnest([
            format('{}#{}#{}', spelling, senses.pos, sense_number),
            format('{}.{}.{:02d}', spelling, senses.pos, sense_number),
            if(satellite, format('{}.s.{:02d}', spelling, sense_number), null),
            term_key(sense_key)
        ]) as key,
        synset,
        format('{}#{}#{}', senses.lemma, senses.pos, sense_number) as name
    from senses
    join words using (word)
    join synsets using (synset)
),
single_senses as (
    select key, min(synset), arg_min(name, synset), 1
    from sense_names
    where key is not null
    group by key
)
select key, node, name, round(share::double, 6)::float as share
from (from tokens union all from single_words union all from single_senses);
