-- The derived forms that are likelier slips for a far commoner word.
create table misspellings as
with derived as materialized (
    select distinct form, word, coalesce(zipf, 0) as zipf from derived_forms left join form_frequencies using (form)
),
rivals as materialized (
    from form_frequencies where zipf >= 1.5 and form[1] in (select form[1] from derived)
)
-- Most slips change a vowel, or double or undouble a letter, as in `truely` and `untill`.
select derived.form
from (select *, consonants(form) as outline from derived) as derived
join (select *, consonants(form) as outline from rivals) as rival using (outline)
where rival.zipf >= derived.zipf + 0.7 and damerau_levenshtein(derived.form, rival.form) <= 2

union
-- Those that people are seen to make may be of any one letter, as in `reknown` and `facist`.
select derived.form
from (from derived where zipf > 0) as derived
join (from rivals where zipf >= 3) as rival on rival.form[:2] = derived.form[:2] and rival.form[-1] = derived.form[-1]
where rival.zipf >= derived.zipf + 1.2 and damerau_levenshtein(derived.form, rival.form) = 1
    -- `gamers` is no slip for `games`.
    and (rival.form, word) not in (select form, word from forms);
