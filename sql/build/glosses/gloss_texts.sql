-- The content words of each definition, example and lemma, as base forms in order.
create table gloss_texts as
with written as (
    select synset, if(passage = 0, 'definition', 'example') as field, passage, position, coalesce(lemma, lower(text)) as word
    from gloss_words
    left join (select distinct word, lemma from senses) using (word)
    where regexp_matches(text, '^[\pL\pN]') and lower(text) not in (from function_words)
),
lemma_pieces as (
    select synset, word as passage, unnest(string_split(lemma, '_')) as piece, generate_subscripts(string_split(lemma, '_'), 1)
    from senses
),
together as (
    from written
    union all
    select synset, 'lemma', * exclude (synset, piece), piece from lemma_pieces where piece not in (from function_words)
)
select synset, field, list(word order by position) as words
from together
group by synset, field, passage;
