-- How much likelier a tag is before or after a symbol, as a log in hundredths. A symbol is a function word, the likeliest
-- tag of any other word, 0 for a code, or empty at either end. The lexicon stores this view.
-- WordNet's examples teach it, since each has a word of its synset, whose part of speech is therefore known.
create view tag_contexts as
with _symbols as materialized (
    select key, walks.context_symbol(key, any_value(kind), arg_max(tag, (odds, pos))) as symbol
    from walks.phrase_words
    group by key
),
_placed as (
    select
        synset,
        lower(text) as key,
        -- A gloss has `don't` as two words.
        case when text = 't' then 'not' else coalesce(symbol, if(regexp_matches(text, '\d'), '0', 'N')) end as symbol_here,
        lag(symbol_here, 1, '') over in_example as before,
        lead(symbol_here, 1, '') over in_example as after
    from walks.gloss_words
    left join _symbols on key = lower(text)
    where passage > 0 and regexp_matches(text, '^[\pL\pN]')
    window in_example as (partition by synset, passage order by position)
),
_seen as (
    select unnest(['before', 'after']) as side, unnest([before, after]) as symbol, tag
    from _placed
    join walks.phrase_words using (key)
    semi join walks.senses on senses.synset = _placed.synset and senses.word = node
),
_counts as materialized (
    select side, symbol, tag, count(*) as times from _seen group by all
),
_expected as (
    select side, symbol, tag, symbols.times * tags.times / sum(tags.times) over (partition by side, symbol) as expected
    from (select side, symbol, sum(times) as times from _counts group by all) as symbols
    join (select side, tag, sum(times) as times from _counts group by all) as tags using (side)
)
select side, symbol, tag, round(100 * ln((coalesce(times, 0) + 0.5) / (expected + 0.5)))::smallint as odds
from _expected
left join _counts using (side, symbol, tag);
