-- The pairs of a table like that of synonym_pairs, and the same in the plural and in a verb's forms, since a synonym filter
-- stands before the stemmer. Each pair comes once, with the name and gloss of its sense. `headword` and `head_synonym` are its
-- base forms.
create macro inflected_pairs(pair_table) as table
with _pairs as materialized (
    from query_table(pair_table)
),
_terms as (
    select
        term,
        bool_or(kind = 'own') as is_own,
        regexp_extract(term, '^(.*[ -])?') as opening,
        term[length(opening) + 1:] as head
    from (select unnest([word, synonym]) as term, kind from _pairs)
    group by term
),
_forms as materialized (
    -- The last word of a phrase inflects, and only as a noun.
    select term, pos, ending, opening || form as form, (is_plain or opening != '') and zipf >= 2 as is_usual
    from _terms
    join walks.inflections on word = head and (pos = 'n' or opening = '')
    -- In a query `drinks` is a plural, and no verb.
    qualify pos = 'n' or ending != 's' or not bool_or(pos = 'n') over (partition by term)

    union all
    select term, 'n', 's', regexp_replace(regexp_replace(term, '([^aeiou])y$', '\1ie'), '([xz]|[cs]h)$', '\1e') || 's', true
    from _terms
    where is_own and regexp_matches(head, '^\pL+[a-rt-z]$') and head not in (select word from walks.tokens anti join walks.own_tokens using (token))
),
_all as (
    select word as headword, synonym as head_synonym, * from _pairs
    union all by name
    select word as headword, synonym as head_synonym, one.form as word, other.form as synonym, kind, synset, score
    from _pairs
    join _forms as one on one.term = word and one.pos = coalesce(_pairs.pos, if(kind in ('listed', 'compound'), 'n', one.pos))
    join _forms as other on other.term = synonym and (other.pos, other.ending) = (one.pos, one.ending)
    where (kind = 'regional' or one.is_usual and other.is_usual) and one.form != other.form
)
select word, synonym, score, kind, name as synset, definition as gloss, headword, head_synonym
from _all
left join walks.synsets using (synset)
qualify row_number() over (partition by word, synonym order by score desc, kind = 'synonym', word != headword, kind, name) = 1;
