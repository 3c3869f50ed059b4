-- What each form may be within a phrase or a text: a row for each of its words in each part of speech. The lexicon
-- stores this view. `tag` is the part of speech with the inflection, `odds` the log of its frequency in hundredths,
-- `weight` how much it tells, and `entry` its key in `terms`. Beside the kinds of word_kinds, a form is a `word`, a
-- `code`, a compound that is `joined` from two words, or an entry that mostly occurs by `chance`.
create view phrase_words as
with _uses as (
    select word, count(distinct synset) as glosses
    from (select synset, unnest([word, phrase]) as word from walks.gloss_words)
    group by word
),
_words as materialized (
    select word, count, sum(coalesce(glosses, 0) + count) over (partition by token) as uses
    from (select word, token, sum(count) as count from walks.senses group by all)
    left join _uses using (word)
),
_read as materialized (
    select
        key[:-3] as entry,
        key[-1] as pos,
        node,
        name,
        share,
        (count + 0.5) * usage as frequency,
        uses,
        inflected
    from walks.terms
    join walks.forms on forms.word = node and form = lower(key[:-3]) and key[-2] = '#'
    join _words on _words.word = node
),
_choices as materialized (
    select
        entry,
        pos,
        upper(pos) || case
            when pos in ('a', 'r') or not arg_max(inflected, (share, node)) then ''
            when pos = 'n' or entry like '%s' then 'S'
            when entry like '%ing' then 'ING'
            else 'ED'
        end as tag,
        -- A form that keeps its capitals is a name.
        round(100 * ln(sum(frequency)) + if(pos = 'n' and entry != lower(entry), 300, 0))::smallint as odds,
        -- A word tells more the rarer it is, up to a point, and a noun more than the words around it.
        round(ln(1e5 / (100 + max(uses))) * case pos when 'n' then 1 when 'r' then 0.4 else 0.7 end, 2)::float as weight
    from _read
    group by entry, pos
),
_likeliest as materialized (
    select entry, arg_max(pos, (odds, pos)) as pos, max(odds) as odds from _choices group by entry
),
_edges as (
    select entry, pos, odds, split_part(entry, ' ', 1) as opening, split_part(entry, ' ', -1) as closing from _likeliest
),
_kinds as (
    select
        _edges.entry as key,
        _edges.entry,
        case
            when not contains(_edges.entry, ' ') and regexp_matches(_edges.entry, '^(.|\d.*)$') then 'code'
            -- Mostly the mark is the sentence's own, or the possessive is one: `men's` is seldom a toilet.
            when regexp_extract(_edges.entry, '^([a-z]+)(\.|''s?)$', 1) in (select entry from _likeliest) then 'chance'
            when not contains(_edges.entry, ' ') then 'word'
            -- `dog paddle` may be a verb, but `table that` is none.
            when _edges.pos = 'v' and alone.pos != 'v' then 'chance'
            -- `sat in` and `of course` are entries, but one with a function word at its edge is mostly chance, unless
            -- SemCor met it often, also beside its first word alone.
            when opening in (from walks.function_words) or closing in (from walks.function_words)
                then if(_edges.odds >= greatest(110, alone.odds - 230), 'word', 'chance')
            else 'word'
        end as kind
    from _edges
    left join _likeliest as alone on alone.entry = opening
),
_nouns as materialized (
    select entry, split_part(arg_max(name, (share, node)), '#', 1) as lemma, arg_max(node, (share, node)) as word
    from _read
    where pos = 'n' and regexp_full_match(entry, '[a-z]{3,}') and entry not in (from walks.function_words)
    group by entry
),
_cuts as (
    select entry, lemma, word, entry[:cut] as front, entry[cut + 1:] as back
    from (select entry, lemma, word, unnest(range(3, length(entry) - 2)) as cut from _nouns)
),
-- Two nouns are a compound written apart if its definition or a synonym names one of them: `coffee pot` and `cell phone`
-- are, and `car pet` is not.
_joined as (
    select front || ' ' || back as key, min(_cuts.entry) as entry, 'joined' as kind
    from _cuts
    semi join (from _likeliest where pos = 'n') as fronts on fronts.entry = front
    join _nouns as backs on backs.entry = back
    join walks.senses on senses.word = _cuts.word
    join walks.synsets using (synset)
    cross join lateral (
        select ' ' || replace(definition, _cuts.lemma, '') as about, string_split(array_to_string(lemmas, '_'), '_') as named
    )
    where (contains(about, ' ' || front) or contains(about, ' ' || backs.lemma) or list_has_all(named, [front, backs.lemma]))
        -- WordNet has `cell phone` only as a verb.
        and key not in (select key from _kinds where kind != 'chance')
    group by key
),
_keys as (
    select key, entry, coalesce(listed.kind, _kinds.kind) as kind
    from (from _kinds anti join _joined using (key)) as _kinds
    full join walks.word_kinds as listed using (key)
    union all
    select acronym, entry, 'word' from walks.acronyms join _likeliest on entry = lower(acronym)
    where acronym not in (select entry from _likeliest)
    union all
    from _joined
)
select
    key,
    kind,
    key in (from walks.negations) or key like '%n''t' as negates,
    entry,
    pos,
    tag,
    odds,
    weight,
    node,
    name,
    share
from _keys
left join _choices using (entry)
left join (select entry, pos, node, name, share from _read) using (entry, pos);
