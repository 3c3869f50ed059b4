-- The gloss-by-word matrix of the vector measure, with multiword lemmas joined. On WordNet 3.0 it has the
-- words of 5 to 200 glosses: commoner ones drown the rest (chosen on MEN dev), and rarer ones only cost time.
create table gloss_counts as
with marked as (
    select
        synset,
        text,
        coalesce(phrase, word) as word,
        lag(phrase_length) over in_passage >= 2 or lag(phrase_length, 2) over in_passage = 3 as inside_phrase
    from gloss_words
    window in_passage as (partition by synset, passage order by position)
)
select synset, token, count(*)::smallint as count
from marked
join (select distinct word, token from senses) using (word)
where inside_phrase is not true and lower(text) not in (from function_words)
group by synset, token
qualify count(*) over (partition by token) between (select count(*) // 20000 from synsets) and 200;
