-- What each form is read as, alone (scope '') and with a part of speech (scope '#n'), with shares.
-- A form is in lower case, unless it is both an entry with capitals and an inflected form of another word.
create table readings as
with cases as (
    select word, bool_or(written = lower(written)) as has_lower_case from written_forms group by word
),
capitalised as (
    select distinct written, spelling as form
    from written_forms join words using (word)
    where written != spelling and spelling in (select form from forms where inflected)
),
typed as (
    select form, form as written, word, inflected, usage from forms
    union all
    -- An acronym is never an inflected form, so AIDS is the disease however common `aid` is.
    select form, written, word, inflected, usage
    from capitalised join forms using (form)
    where not (inflected and written = upper(written))
),
candidates as (
    select written as form, unnest(['', '#' || pos]) as scope, inflected, usage, has_lower_case, words.*
    from typed join words using (word) join cases using (word)
),
compared as (
    select
        *,
        sum(count) filter (not inflected) over form_in_scope as uninflected_count,
        -- An adjective such as `hated` is its verb's participle, and so counts as of the same part of speech.
        bool_or(not inflected) over (partition by form, scope, if(pos = 'a' and form like '%ed', 'v', pos)) as has_entry_in_pos,
        -- In lower case, a name that SemCor never met yields to a common word, so `burns` is not the poet.
        form = lower(form) and uninflected_count = 0 and bool_and(has_lower_case = inflected) filter (has_lower_case or not inflected)
            over form_in_scope and bool_or(inflected and has_lower_case) over form_in_scope as name_yields,
        bool_or(inflected and count > 0) over form_in_scope as base_is_attested
    from candidates
    window form_in_scope as (partition by form, scope)
),
-- A form's own entry wins unless a base form is clearly commoner. Across parts of speech that
-- takes far more, so that `shoes` is mostly shoe and `sat` mostly sit, but `rose` stays a flower.
judged as (
    select
        *,
        bool_or(inflected and count * usage >= if(has_entry_in_pos, 2, 10) * (uninflected_count + 1))
            over (partition by form, scope) as base_is_commoner
    from compared
),
weighed as (
    select
        *,
        case
            when inflected then (count + 0.1) * usage * (uninflected_count is null or base_is_commoner or name_yields)::integer
            when base_is_commoner or not name_yields then count + 0.1
            -- Where SemCor met neither, as with `wales` and `sellers`, the name keeps a little under half.
            else if(base_is_attested, 0, 0.8 * 0.1 * max(usage) filter (inflected) over (partition by form, scope))
        end as weight
    from judged
    qualify weight > 0
)
select
    form,
    scope,
    word,
    token,
    lemma,
    pos,
    parts_of_speech,
    (weight / sum(weight) over (partition by form, scope))::float as share
from weighed;
