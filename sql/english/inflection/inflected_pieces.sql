-- The inflected forms of single words, each with a rough share of the word's occurrences.
-- Spelling forwards, rather than stripping suffixes, is what keeps `discuss` from becoming `discus`.
create table inflected_pieces as
with regular as (
    from spelled('nv', 's', '[a-z]$', '\0s', unless := '[sxz]$|sh$')
    union from spelled('nv', 's', '([sxzo]|[cs]h)$', '\1es')
    union from spelled('nv', 's', '([^aeiou])y$', '\1ies')
    union from spelled('n', 's', 'man$', 'men')
    union from spelled('n', 's', '(..[^sxh])ful$', '\1sful')
    union from spelled('n', 's', '(.[sxh])ful$', '\1esful')
    union from spelled('v', 'ing', '([eoy]e|nge)$', '\1ing')
    union from spelled('v', 'ing', 'ie$', 'ying')
    union from suffixed('v', 'ed')
    union from suffixed('v', 'ing')
    union from suffixed('a', 'er')
    union from suffixed('a', 'est')
),
listed as (
    select pos, term_key(lemma) as piece, term_key(form) as form
    from source_forms
),
-- An exception list overrules the rules: `seed seed` says that seed is no form of see.
together as (
    from regular anti join listed using (pos, form)
    union all by name
    from listed left join regular using (pos, piece, form)
)
select
    pos,
    piece,
    form,
    max(case
        when pos in ('a', 'r') then 0.02
        when pos = 'v' and inflection in ('s', 'ing') then 0.12
        else 0.25
    end)::double as usage
from together
where form != piece
group by all;
