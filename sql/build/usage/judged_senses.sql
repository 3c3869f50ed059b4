-- Each sense, with the evidence on whether it is safe to add to a search.
create view judged_senses as
with defining as (
    -- Definitions are written in neutral English, so a word that they use, such as penis or rape, is a plain name.
    select token
    from (select synset as defined, unnest([word, phrase]) as word from gloss_words where passage = 0)
    join (select distinct word, token from senses) using (word)
    group by token
    having count(distinct defined) >= 2
),
corrected as (
    select distinct word, synset
    from senses
    join corrections on lemma = split_part(entry, '%', 1) and starts_with(sense_key, entry)
    where kind = 'sense'
)
select
    token,
    word,
    synset,
    lemma,
    count(*) over (partition by token) > 2 as ambiguous,
    lexicographer_file = 18 as person,
    lemma = lower(lemmas[1]) as names_synset,
    contains(definition, 'slang') as called_slang,
    token in (from defining) as defines,
    -- Zipf 3 is once in a million words.
    zipf < 3 as rare,
    -- wordfreq rates a phrase by its words, which says nothing of `yellow man` or `have it off`.
    regexp_matches(lemma, '[_-]') as phrase,
    senses.pos = 'v' as verb,
    entry is not null as listed,
    coalesce(grade != 'mild', false) as severe,
    -- Open English WordNet 2025 also marks `teacher` and `insect`. The first sense of a word that definitions use is no slur.
    marked_senses.word is not null and (listed or sense_number > 1 or token not in (from defining) or is_rude_gloss(definition)) as marked,
    corrected.word is not null as offends,
    has_rude_stem(lemma) or lemma in (select entry from corrections where kind = 'word') as banned,
    lemma in (select entry from corrections where kind = 'neutral') as neutral
from senses
join synsets using (synset)
join frequencies using (token)
left join marked_senses using (word, synset)
left join corrected using (word, synset)
left join filter_list on entry = replace(lemma, '_', ' ');
