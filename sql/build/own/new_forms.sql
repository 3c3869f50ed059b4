-- The forms that are read as own terms alone: each term itself, and those of its other forms that are nothing else yet.
create table new_forms as
with others as (
    select form, word, inflected from forms
    union
    select replace(lemma, '_', ' '), word, false from words where contains(lemma, '♯')
    union
    -- People name a product in the plural, as `airpods`, and search for it in the singular too.
    select spelling[:-2], word, false from words where pos = 'n' and regexp_matches(spelling, '\pL\pL[^su]s$')
)
select spelling as form, word, false as inflected from words

union all
select form, word, bool_and(inflected)
from others
where form not in (select spelling from words)
    and form not in (select key from wordnet_plain_terms)
    and form not in (from function_words)
group by form, word;
