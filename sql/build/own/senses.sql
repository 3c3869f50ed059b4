-- The senses of each own term. One that WordNet gives the word too keeps its number and key, and the others follow.
create table senses as
with known as materialized (
    from wordnet_senses where lemma in (select lemma from own_words)
),
numbered as (
    select
        meant.*,
        own_words.lemma,
        known.sense_key as known_key,
        coalesce(
            known.sense_number,
            coalesce(last_number, 0) + count_if(known.sense_number is null) over (partition by meant.word order by place)
        )::integer as number
    from meant
    join own_words using (token)
    left join known on known.lemma = own_words.lemma and known.synset = meant.synset
    left join (select lemma, pos, max(sense_number) as last_number from known group by all) as lasts
        on lasts.lemma = own_words.lemma and lasts.pos = meant.pos
)
select
    word,
    token,
    synset,
    lemma,
    pos,
    number as sense_number,
    -- WordNet has no lexicographer file 99.
    coalesce(known_key, format('{}%{}:99:{:02d}::', lemma, strpos('nvar', pos), number)) as sense_key,
    count
from numbered;
