-- The words that may be listed, with a row for each sense. `familiarity` grows with a word's frequency as an English word's does.
-- A word that wordfreq cannot rate goes by how common its main sense is in English, and a slur has none.
create table stored_words as
with shared as materialized (
    select
        *,
        weight / sum(weight) over (partition by word) as share,
        row_number() over (partition by word order by weight desc, synset) = 1 as is_main
    from foreign_senses
    where not is_form
),
english as (
    select synset, max(zipf) filter (sense_number = 1 and not contains(lemma, '_')) as zipf, bool_and(reason = 'marked') and count(reason) = count(*) as is_rude
    from senses
    join frequencies using (token)
    left join (select token, synset, reason from withheld_senses) using (token, synset)
    group by synset
),
rated as (
    select
        word,
        case
            when contains(word, ' ') then least(coalesce(max(english.zipf) filter (is_main), 1), 2)
            when exists (from word_frequencies) then coalesce(any_value(word_frequencies.zipf), 1)
            else coalesce(max(english.zipf) filter (is_main), 2) - 1
        end as zipf,
        case
            when sum(share * is_rude::integer) >= 0.25 then 0
            -- A function word owes its frequency to that use, and not to the senses that it has here. So does an inflected form.
            when key in (select key from grammar) or length(word) = 1 and unicode(word) < 12288 then 0.05
            when key in (select key from guessed_entries where lower(word) != key) then 0.05
            when sum(share * is_name::integer) >= 0.5 then 0.3
            else 1
        end as standing
    from shared
    join english using (synset)
    left join word_frequencies using (key)
    group by word, key
)
select
    synset,
    word,
    pos,
    share::float as share,
    is_main,
    round(exp(0.6 * least(zipf, 5)) * standing, 2)::float as familiarity,
    round(zipf, 1)::float as zipf
from shared
join rated using (word);
