-- Gloss tokens with their tags. `word` is the lemma in the tag's part of speech, or where WordNet
-- has none, in its commonest. `phrase` is the longest multiword lemma that starts at the token.
create table gloss_words as
with commonest as (
    select form, scope, first(word order by share desc, word) as word
    from readings
    group by all
),
tagged as (
    select
        text,
        tag,
        term_key(text) as form,
        if(text in (select form from commonest), text, term_key(text)) as written,
        '#' || pos as scope
    from tags
),
lemmatised as (
    select text, tag, tagged.form, coalesce(in_pos.word, in_any.word) as word
    from tagged
    left join commonest as in_pos on in_pos.form = written and in_pos.scope = tagged.scope
    left join (from commonest where scope = '') as in_any
        on in_any.form = written and tagged.scope is not null
),
runs as (
    select
        synset, passage, position, text, tag, word,
        form || ' ' || lead(form) over in_passage as two,
        two || ' ' || lead(form, 2) over in_passage as three
    from gloss_tokens join lemmatised using (text)
    window in_passage as (partition by synset, passage order by position)
),
phrases as (
    select form, word from commonest where scope = '' and contains(form, ' ')
)
select
    synset, passage, position, text, tag, runs.word,
    coalesce(threes.word, twos.word) as phrase,
    (case when threes.word is not null then 3 when twos.word is not null then 2 end)::tinyint as phrase_length
from runs
left join phrases as twos on twos.form = two
left join phrases as threes on threes.form = three;
