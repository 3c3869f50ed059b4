-- Each word with one affix, and those of them that take another, as in walkability and unwalkable. `pattern` has the
-- affixes, and {} for the word.
create table derived_forms as
with bases as materialized (
    select form, word, pos, inflected, count
    from forms
    join words using (word)
    where regexp_full_match(form, '[a-z]{3,}') and form not in (from function_words)
        and word in (select word from written_forms where written = lower(written))
),
stems as materialized (
    select *, false as is_participle from bases
    union all
    -- A participle is an adjective too, as in unpainted and annoyingly.
    select form, word, 'a', false, count, true from bases where pos = 'v' and inflected and regexp_matches(form, '(ed|ing|[erw]n)$')
),
once as materialized (
    select
        affixed(stems.form, affix) as form,
        word,
        count,
        stems.form as stem,
        is_participle,
        if(affix like '-%', '{} + ' || affix, affix || ' + {}') as pattern,
        affix,
        affixes.pos,
        meaning,
        share,
        is_free
    from stems
    join affixes on base_pos = stems.pos
    -- A suffix joins the plain word, while a prefix leaves any inflection as it is.
    where not (inflected and affix like '-%') and not (is_participle and affix not in ('un-', 'non-', '-ly', '-ness'))
),
twice as (
    select
        once.* replace (
            affixed(form, outer_affix) as form,
            if(outer_affix like '-%', pattern || ' + ' || outer_affix, outer_affix || ' + ' || pattern) as pattern,
            outer_pos as pos,
            -- A denial outweighs the other affix.
            if(outer_affix like '-%', meaning, 'not#r') as meaning,
            if(outer_affix like '-%', share, 0.45) as share,
            is_free and is_outer_free and not is_participle as is_free
        )
    from once
    join (
        values
            ('-able', 'un-', 'a', true), ('-able', 'non-', 'a', false), ('-able', '-ity', 'n', true),
            ('-able', '-ly', 'r', false), ('-able', '-ness', 'n', false), ('-less', '-ness', 'n', false),
            ('-less', '-ly', 'r', false), ('-ful', '-ness', 'n', false), ('-ish', '-ness', 'n', false),
            ('un-', '-ness', 'n', true), ('un-', '-ly', 'r', false), ('-ize', '-ation', 'n', false),
            ('-ise', '-ation', 'n', false)
    ) as outer_affixes (affix, outer_affix, outer_pos, is_outer_free) using (affix)
    where affix != 'un-' or pos = 'a'
),
uninflected as materialized (
    from once union all from twice
),
together as (
    from uninflected
    union all
    select uninflected.* replace (
        if(ending = 's', form || if(form like '%s', 'es', 's'), form[:-2] || ending) as form, false as is_free
    )
    from uninflected
    join (values ('n', 's'), ('v', 's'), ('v', 'ed'), ('v', 'ing')) as inflections (pos, ending) using (pos)
    where pattern like '% + -%'
),
-- Most rows are dropped here. The planner expects few, so the joins below would build their hash tables on them all.
plausible as materialized (
    from together where is_free or form in (select form from form_frequencies)
)
select plausible.*
from plausible
left join form_frequencies as of_form using (form)
left join form_frequencies as of_stem on of_stem.form = stem
-- A short or rare stem is found by chance in too many names, as `hame` is in Hamish.
where (is_free or (length(stem) > 3 and of_form.zipf < of_stem.zipf))
    and plausible.form not in (select form from forms) and plausible.form not in (from function_words);
