-- The senses that are never added to a query or a synonym file, each with the first reason that applies.
create table withheld_senses as
with judged as materialized (
    from judged_senses
),
-- A reader sees the word and not its sense, so some words are avoided in all their senses.
avoided as (
    select token, lemma
    from judged
    where not neutral
    group by token, lemma, banned, severe, listed, rare, phrase, defines
    having banned
        or severe
        -- Screw and spade have a marked sense too, but are common and on no list.
        or bool_or(marked) and (listed or rare or phrase)
        -- A filter list also holds neutral words. Those are used in definitions, or are the first name of a thing.
        or listed and not defines and not bool_or(names_synset and not person)
),
avoided_phrases as (
    select token
    from (select token, unnest(regexp_extract_all(lemma, '\pL+')) as piece from judged where phrase and not neutral)
    where piece in (select lemma from avoided)
),
reasoned as (
    select
        token,
        word,
        synset,
        lemma,
        case
            when marked or offends then 'marked'
            when token in (select token from avoided) then 'word'
            when token in (from avoided_phrases) then 'phrase'
            when neutral and not severe then null
            -- A listed word is kept for a person only as the common first name, as lesbian is and cracker is not.
            when listed and person and (rare or not names_synset) then 'slang'
            -- Most slang is unmarked and unlisted. It is a word of many senses such as `nut`, a rare one, or an idiom.
            when synset in (from delicate_synsets) and (
                called_slang or not names_synset and (ambiguous or not defines and (rare or phrase and verb))
            ) then 'slang'
        end as reason
    from judged
)
select *, bool_and(reason is not null) over (partition by token) as avoid_word
from reasoned
qualify reason is not null;
