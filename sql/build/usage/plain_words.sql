-- For each token, whether people use it enough for a search to gain by it. `zipf` is its frequency in its commonest form, and
-- `main_sense` its commonest sense. `parent` is the class of that, which its siblings share: Monday's is that of Tuesday.
create table plain_words as
with in_forms as (
    select word, max(zipf) as zipf from inflections where is_plain group by word
),
-- wordfreq rates a phrase by its words, so a phrase must show itself in use: in SemCor, or in the examples of other words.
-- Definitions do not count, since they say `adult female` where people do not.
phrase_uses as (
    select token, count(*) as uses
    from gloss_words
    join (select distinct word as phrase, token from senses) using (phrase)
    anti join senses on senses.word = phrase and senses.synset = gloss_words.synset
    where passage > 0
    group by token
),
commonest as (
    select token, arg_max(synset, (share, synset)) as synset from sense_shares group by token
),
parents as (
    select source as synset, min(target) as parent from relations where relation in ('hypernym', 'instance_hypernym') group by source
),
rated as (
    select
        token,
        word,
        regexp_matches(word, '[ -]') as is_phrase,
        if(is_phrase, frequencies.zipf, greatest(frequencies.zipf, in_forms.zipf)) as zipf,
        count + coalesce(uses, 0) as uses,
        contains(pos, 'n') as is_noun,
        standing,
        synset,
        parent
    from tokens
    join frequencies using (token)
    join familiarities using (token)
    join commonest using (token)
    left join in_forms using (word)
    left join phrase_uses using (token)
    left join parents using (synset)
),
-- A word that WordNet always writes with a capital is a name, unless it is an acronym such as TV.
common_words as (
    select token
    from senses
    join synsets using (synset)
    where list_contains(lemmas, lemma) or list_contains(lemmas, upper(lemma))
)
select
    token,
    zipf::float as zipf,
    zipf >= 3 and (not is_phrase or uses >= 2 and is_noun) and suits_analyzers(word) and token in (from common_words)
        -- This leaves out slurs, respellings, and words that are mostly names, as `john` is.
        and (standing > 0.5 or standing > 0 and length(word) = 2)
        -- Short words owe their frequency to names and abbreviations, unless SemCor met them: `tv` and `ad`, but not `ab`.
        and (length(word) > 3 or uses >= 2) as is_everyday,
    synset as main_sense,
    coalesce(parent, -1) as parent
from rated;
