-- The rows of a language's synonym file: each word's three closest among some scored pairs, for its inflected forms too, and the
-- user's own pairs.
create macro foreign_synonym_lines(code, pair_table) as table
with _closest as materialized (
    from query_table(pair_table) qualify row_number() over (partition by word order by score desc, synonym) <= 3
),
_forms as (
    select distinct lower(key) as form, word
    from walks.foreign_terms
    where language = code and note is null and word in (select word from _closest) and (weight < 4 or lower(key) = lower(word))
),
_all as (
    select form, lower(synonym) as synonym, score, 'synonym' as kind, synset from _closest join _forms using (word)
    union all
    select walks.without_language(word), walks.without_language(synonym), 1, 'own', null
    from walks.own_synonyms
    where walks.language_tag(word) = code and walks.language_tag(synonym) = code
)
select form as word, synonym, score, kind, name as synset, definition as gloss
from _all
left join walks.synsets using (synset)
where form != _all.synonym
qualify row_number() over (partition by form, _all.synonym order by score desc, name) = 1
order by 1, 3 desc, 2;
