-- The usual inflected forms of nouns and verbs of one word: for each ending, the commonest that people write at all.
-- `is_plain` says that the form is mostly read as this word, as `glasses` is not.
create table inflections as
with nodes as materialized (
    select distinct word as node, token, lemma, pos from senses where pos in ('n', 'v') and regexp_full_match(lemma, '\pL+')
),
written as (
    select
        nodes.*,
        form,
        case when pos = 'n' or form like '%s' then 's' when form like '%ing' then 'ing' else 'ed' end as ending,
        zipf
    from forms
    join nodes on node = forms.word
    join form_frequencies using (form)
    where inflected
    qualify row_number() over (partition by node, ending order by zipf desc, form) = 1
)
select lemma as word, pos, ending, form, zipf::float as zipf, coalesce(sum(share) >= 0.5, false) as is_plain
from written
left join terms on key = form and terms.node in (written.node, token)
group by all;
