-- The senses that WordNet marks as slurs, obscenities or disparagement, by usage domain or by gloss, and a few more.
-- `avoid_word` says that the word is unsafe in any sense. It is false where SemCor shows an everyday word, as for boy.
create view offensive_senses as
with recursive _domains as (
    select synset
    from walks.synsets
    where pos = 'n' and list_has_any(lemmas, ['ethnic_slur', 'obscenity', 'disparagement'])
    union
    select target from _domains join walks.relations on source = synset and relation = 'hyponym'
),
_marks as (
    select source as synset, source_word
    from walks.relations
    where relation = 'usage' and target in (select synset from _domains)
    union
    -- The gloss must speak of the word: an offensive term is marked, an offensive odor is not.
    select synset, null
    from walks.synsets
    where regexp_matches(lower(definition), replace(
        '\((ethnic|racial) slur\)'
        || '|RUDE\)? (\w+ )?(terms?|names?|words for|slang|reference)\b'
        || '|\((often |sometimes |usually |now |used )?RUDE(\)| of | slang)'
        || '|\bterm\b.* (considered|regarded as) RUDE',
        'RUDE',
        '\b(offensive|vulgar|obscene|derogatory|disparaging|pejorative|insulting|contemptuous)(ly)?\b'
    ))
    union
    -- WordNet leaves these unmarked, and would offer them for blunder or blacklist.
    select synset, word
    from walks.senses
    where regexp_matches(lemma, 'fuck|^shit([^t]|t[ey]|$)|shit$|whore|slut|bitch|^negro(id)?$|^(dumbass|retard|squaw)$')
),
_judged as (
    select senses.*, exists (
        from _marks where _marks.synset = senses.synset and coalesce(source_word = senses.word, true)
    ) as marked
    from walks.senses
    where token in (select token from walks.senses semi join _marks using (synset))
)
select
    token,
    word,
    synset,
    lemma,
    sum(if(marked, 0, count)) over own < 10 * (1 + sum(if(marked, count, 0)) over own) as avoid_word
from _judged
window own as (partition by token)
qualify marked;
