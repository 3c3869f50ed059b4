-- Everything that a user may type, by its term_key or with capitals by its written_key, with the nodes that it stands for.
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
-- People write as one word many a noun that WordNet has as two, such as `videogame` and `motherboard`.
closed_compounds as (
    select replace(key, ' ', '') as closed, node, name, share
    from (from tokens union all from single_words)
    where regexp_full_match(key, '[a-z]{3,} [a-z]{3,}(#n)?') and replace(closed, '#n', '') not in (select form from forms)
        and node in (
            select unnest([word, token])
            from senses join synsets using (synset)
            -- The files 5 and 20 hold animals and plants, most of whose names nobody writes at all.
            where senses.pos = 'n' and list_contains(lemmas, lemma) and lexicographer_file not in (5, 20)
        )
    qualify count(distinct key) over (partition by closed) = 1
),
negations as (
    select unnest([form, form || '#' || negated_words.pos]), word, lemma || '#' || words.pos, 1
    from negated_words join words using (word)
),
named_senses as (
    select senses.*, spelling, satellite, count_if(satellite) over (partition by word order by sense_number) as satellite_number
    from senses
    join words using (word)
    join synsets using (synset)
),
-- NLTK numbers satellites among themselves. Before 3.10 it numbered them as the index file does, and those names
-- are read too, where they are not taken.
sense_names as (
    select
        unnest([
            format('{}#{}#{}', spelling, pos, sense_number),
            format('{}.{}.{:02d}', spelling, pos, sense_number),
            term_key(sense_key),
            if(satellite, format('{}.s.{:02d}', spelling, satellite_number), null),
            if(satellite, format('{}.s.{:02d}', spelling, sense_number), null)
        ]) as key,
        unnest([1, 1, 1, 1, 2]) as precedence,
        synset,
        format('{}#{}#{}', lemma, pos, sense_number) as name
    from named_senses
),
single_senses as (
    select key, arg_min(synset, (precedence, synset)), arg_min(name, (precedence, synset)), 1
    from sense_names
    where key is not null
    group by key
)
select key, node, name, round(share::double, 6)::float as share
from (from tokens union all from single_words union all from closed_compounds union all from negations union all from single_senses);
