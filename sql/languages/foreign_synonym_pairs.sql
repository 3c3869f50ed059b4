-- Pairs of a language's words whose shared senses are half of each, before their similarity is known. Both are everyday words, or
-- unless `is_open`, both are in `used_table`. A term has no function word, which a stop filter would take out of it.
create macro foreign_synonym_pairs(code, used_table, is_open) as table
with _grammar as (
    select coalesce(list(key), []) as function_words from walks.foreign_grammar where language = code
),
_senses as materialized (
    select synset, word, share
    from walks.foreign_words, _grammar
    where language = code and familiarity > 0
        and if(is_open, zipf >= 3 and familiarity >= 3, word in (from query_table(used_table)))
        and not list_has_any(regexp_extract_all(lower(word), '[\pL\pM]+'), function_words)
        and regexp_matches(word, '\pL[\pL\pM]|\p{Han}')
)
select one.word, other.word as synonym, arg_max(synset, (one.share * other.share, synset)) as synset
from _senses as one
join _senses as other using (synset)
where lower(one.word) != lower(other.word)
group by one.word, other.word
having least(sum(one.share), sum(other.share)) >= 0.5;
