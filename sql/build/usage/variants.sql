-- Pairs of ways to write one word, each in both directions. A `regional` pair is British and American, however rare the word.
-- A `spelling` is any other that people write, and a `compound` is written both as one word and as two. The `listed` pairs
-- are those of listed_synonyms.
create table variants as
with members as materialized (
    select
        token,
        tokens.word,
        synset,
        share,
        zipf,
        is_everyday,
        regexp_replace(tokens.word, '[ -]', '', 'g') as letters,
        tokens.word = letters as is_closed,
        (token, synset) in (select (token, synset) from marked_spellings) as is_marked
    from sense_shares
    join tokens using (token)
    join plain_words using (token)
    anti join withheld_senses using (token, synset)
    where regexp_full_match(tokens.word, '\pL+([ -]\pL+)*') and suits_analyzers(tokens.word)
        and synset not in (select source from relations where relation = 'instance_hypernym')
),
alike as materialized (
    select
        one.word,
        other.word as variant,
        damerau_levenshtein(one.letters, other.letters) as edits,
        one.is_closed::integer + other.is_closed::integer as closed,
        arg_max(synset, (one.share + other.share, synset)) as synset,
        least(sum(one.share), sum(other.share)) as share,
        min(least(one.zipf, other.zipf)) as zipf,
        bool_or(one.is_everyday or other.is_everyday) as is_everyday,
        bool_or(one.is_marked and other.is_marked) as are_marked
    from members as one
    join members as other using (synset)
    where one.word < other.word and edits <= 4
    group by all
),
judged as (
    select
        word,
        variant,
        synset,
        case
            when closed = 1 and edits = 0 and is_everyday and share >= 0.5 then 'compound'
            -- A phrase needs no pair, since each of its words has one. `timber` and `eager` have other spellings only by chance.
            when closed < 2 or word in ('timber', 'eager') then null
            when american(word) = american(variant) or are_marked and edits <= 2 then 'regional'
            when edits = 1 and length(word) >= 5 and is_everyday and zipf >= 2 and share >= 0.75 then 'spelling'
        end as kind
    from alike
),
classes as materialized (
    select source, target from relations where relation = 'hypernym'
    union all
    select synset, synset from synsets
),
-- WordNet lists some compounds only as one word. People still write the rarer ones apart, if the thing is a kind of what the
-- second half names: `cell phone`, but not `mode ration`.
parted as (
    select key, entry, arg_max(members.synset, (share, members.synset)) as synset
    from (select distinct key, entry from phrase_words where kind = 'joined')
    join members on members.word = entry
    join classes on classes.source = members.synset
    join classes as wider on wider.source = classes.target
    semi join members as head on head.synset = wider.target and head.word = split_part(key, ' ', 2)
    semi join members as front on front.word = split_part(key, ' ', 1) and front.is_everyday
    where is_everyday and zipf < 4 and share >= 0.5
    group by key, entry
),
listed as (
    select word, unnest(words) as variant, synset
    from (
        select words, unnest(words) as word, arg_max(synset, (senses.count, -senses.sense_number)) as synset
        from listed_synonyms
        left join terms on key = words[1]
        left join (select unnest([word, token]) as node, * from senses where pos = 'n') as senses using (node)
        group by words
    )
    -- A WordNet that lacks most of these words is of another field.
    where (select avg((word in (select word from tokens))::integer) from (select unnest(words) as word from listed_synonyms)) > 0.5
)
select word, variant, arg_min(synset, kind) as synset, min(kind) as kind
from (
    select unnest([word, variant]) as word, unnest([variant, word]) as variant, synset, kind
    from (from judged where kind is not null union all select *, 'compound' from parted union all select *, 'listed' from listed)
)
where word != variant and suits_analyzers(word) and suits_analyzers(variant)
group by word, variant;
