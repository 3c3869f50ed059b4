-- Every form that is stored. `weight` is how much it tells in a phrase: a rare word more, up to that of lexicon/foreign.py.
create table stored_terms as
with forms as (
    select key, node, name, pos, share, word, false as composed, null::varchar as note
    from listed_terms
    anti join guessed_entries using (key)
    union all
    select form, node, name, pos, share, word, false, null from found_forms join listed_terms using (key)
    union all
    select key, node, name, pos, share::float, word, composed, note from guessed_meanings join guessed_entries using (key)
)
select forms.*, round(least(greatest(7 - coalesce(zipf, 0), 1), 4), 1)::float as weight
from forms
left join word_frequencies on word_frequencies.key = lower(forms.key);
