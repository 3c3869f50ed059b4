-- What each form is read as, alone (scope '') and with a part of speech (scope '#n'), with shares.
create table readings as
with candidates as (
    select form, unnest(['', '#' || pos]) as scope, inflected, usage, words.*
    from forms join words using (word)
),
compared as (
    select
        *,
        sum(count) filter (not inflected) over form_in_scope as own_count,
        bool_or(not inflected) over (partition by form, scope, pos) as own_in_this_pos
    from candidates
    window form_in_scope as (partition by form, scope)
),
-- A form's own entry wins unless a base form is clearly commoner. Across parts of speech that
-- takes far more, so that `shoes` is mostly shoe and `sat` mostly sit, but `rose` stays a flower.
judged as (
    select
        *,
        bool_or(inflected and count * usage >= if(own_in_this_pos, 2, 10) * (own_count + 1))
            over (partition by form, scope) as base_is_commoner
    from compared
),
weighed as (
    select *, (count + 0.1) * usage as weight
    from judged
    where not inflected or own_count is null or base_is_commoner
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
