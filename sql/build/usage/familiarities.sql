-- How readily each token is listed as a neighbour. `familiarity` runs from about 0.4 for an unheard-of word to 20 for
-- `good`. `standing` is 1 for a plain word, less for a name or a respelling, and 0 for a slur. `synonym` is the best-known
-- one-word synonym of its commonest sense, and the tokens from `first_kin` to `last_kin` start as it does.
create table familiarities as
with uses as (
    select token, count(*) as glosses, count_if(passage > 0) as examples, avg(is_capitalised::integer) as capitalised
    from (select passage, text != lower(text) as is_capitalised, unnest([word, phrase]) as word from gloss_words)
    join (select distinct word, token from senses) using (word)
    group by token
),
commonest as materialized (
    -- These files hold animals, artifacts, the body, food, natural objects, phenomena, plants and substances.
    select token, synset, senses.pos, lexicographer_file in (5, 6, 8, 13, 17, 19, 20, 27) as is_thing
    from senses
    join synsets using (synset)
    qualify row_number() over (partition by token order by count desc, strpos('nvar', senses.pos), sense_number) = 1
),
rated as materialized (
    select
        token,
        word,
        regexp_matches(word, '[ -]') as is_phrase,
        ln(1 + count + coalesce(glosses, 0)) as attested,
        -- `john` is a plain word too, but mostly a name.
        coalesce(glosses > 5 and capitalised > 0.75, false) as is_mostly_name,
        -- wordfreq rates a phrase by its words, and `dak` by its uses as a name, so WordNet's own uses set a limit.
        if(is_phrase, least(zipf, 0.5 + 0.6 * attested), least(zipf, 3 + 0.5 * attested, 5)) as frequency,
        -- Examples are in everyday language, unlike definitions, and so are short words and the names of things.
        1.1 * exp(0.41 * frequency) * pow(1 + if(is_phrase, 0, coalesce(examples, 0)), 0.21) * pow(length(word), -0.36)
            * if(is_thing, 1.2, 1) as familiarity
    from tokens
    join commonest using (token)
    join frequencies using (token)
    left join uses using (token)
),
names as (
    select
        token,
        case
            -- These files hold animals, people and plants.
            when bool_and(lexicographer_file in (5, 20) or (lexicographer_file = 18 and is_instance)) then 0.15
            when bool_and(is_instance) then 0.3
            else 0.5
        end as name_standing
    from senses
    join (select *, synset in (select source from relations where relation = 'instance_hypernym') as is_instance from synsets) using (synset)
    group by token
    having not bool_or(list_contains(lemmas, lemma))
),
members as materialized (
    select token, synset, familiarity, regexp_replace(rated.word, '[^\pL\pN]', '', 'g') as letters, count(*) over (partition by token) as senses
    from senses
    join rated using (token)
),
-- `colour` respells `color`: it is spelled nearly alike, is rarer, and has no sense of its own.
respellings as (
    select rarer.token
    from members as rarer
    join members as usual using (synset)
    where (rarer.familiarity, rarer.token) < (usual.familiarity, usual.token)
        and damerau_levenshtein(rarer.letters, usual.letters) <= least(length(usual.letters) // 4, 2)
    group by rarer.token, usual.token, rarer.senses
    having count(*) = rarer.senses

    union
    -- Open English WordNet marks regional spellings, such as `gaol` and `jail`, of which the rarer is the respelling.
    select rarer.token
    from (from members semi join marked_spellings using (token, synset)) as rarer
    join (from members semi join marked_spellings using (token, synset)) as usual using (synset)
    where (rarer.familiarity, rarer.token) < (usual.familiarity, usual.token)
        and damerau_levenshtein(rarer.letters, usual.letters) <= 3
    group by rarer.token, usual.token, rarer.senses
    having count(*) = rarer.senses
),
judged as materialized (
    select
        token,
        word,
        is_phrase,
        familiarity,
        coalesce(name_standing, if(is_mostly_name, 0.5, 1))
            * if(token in (select token from withheld_senses where avoid_word), 0, 1)
            * if(token in (from respellings), 0.2, 1)
            * if(length(word) = 1, 0.05, if(word in (from function_words) or length(word) = 2, 0.3, 1))
            -- Three letters that WordNet hardly uses owe their frequency to a name or an acronym: `ben`, `ada`.
            * if(length(word) = 3 and attested < 1.2, 0.5, 1)
            * if(pos = 'r', 0.6, 1)
            * if(word in (select form from forms where inflected), 0.8, 1) as standing
    from rated
    join commonest using (token)
    left join names using (token)
),
synonyms as (
    select commonest.token, arg_max(other.token, (familiarity * standing, other.token)) as synonym
    from commonest
    join senses as other using (synset)
    join judged on judged.token = other.token
    semi join listed_tokens on listed_tokens.token = other.token
    anti join withheld_senses on withheld_senses.token = other.token and withheld_senses.synset = other.synset
    where other.token != commonest.token and not contains(judged.word, ' ')
    group by commonest.token
),
stems as materialized (
    select token, replace(word, ' ', '_') as lemma, lemma[:greatest(4, length(lemma) - 2)] as stem from judged
),
kin as (
    select stems.token, firsts.token as first_kin, lasts.token as last_kin
    from stems
    asof join stems as firsts on stems.stem <= firsts.lemma
    asof join stems as lasts on stems.stem || '~' >= lasts.lemma
    where length(stems.lemma) >= 4
)
select
    token,
    round(familiarity, 2)::float as familiarity,
    round(standing, 2)::float as standing,
    coalesce(synonym, -1) as synonym,
    coalesce(first_kin, token) as first_kin,
    coalesce(last_kin, token) as last_kin
from judged
left join synonyms using (token)
left join kin using (token);
