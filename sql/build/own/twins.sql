-- The tokens and words of WordNet's whose place an own term takes. A part of speech that it has lost has no twin.
create table twins as
with replaced as (
    select distinct known.token, known.word, known.pos, own_words.token as own_token
    from wordnet_senses as known
    join own_words using (lemma)
)
select token as node, own_token as twin from replaced
union
select replaced.word, words.word from replaced left join words on words.token = own_token and words.pos = replaced.pos;
