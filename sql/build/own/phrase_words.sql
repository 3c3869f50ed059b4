-- What the forms of own terms are within a phrase, as in sql/terms/phrase_words.sql. A function word stays one.
create table phrase_words as
with grammar as materialized (
    select key from wordnet_phrase_words where kind in ('article', 'conjunction', 'link', 'grammar')
),
added as materialized (
    select
        form as key,
        'word' as kind,
        false as negates,
        form as entry,
        pos,
        upper(pos) || case
            when pos in ('a', 'r') or not bool_or(inflected) over in_pos then ''
            when pos = 'n' or form like '%s' then 'S'
            when form like '%ing' then 'ING'
            else 'ED'
        end as tag,
        round(100 * ln(sum(count + 2) over in_pos))::smallint as odds,
        -- A new word tells as much as WordNet's rarest.
        coalesce(known.weight, case pos when 'n' then 6.9 when 'r' then 2.8 else 4.8 end)::float as weight,
        word as node,
        lemma || '#' || pos as name,
        (1 / count(*) over in_pos)::float as share
    from new_forms
    join words using (word)
    left join (select key as form, pos, max(weight) as weight from wordnet_phrase_words group by all) as known using (form, pos)
    where form not in (from grammar)
    window in_pos as (partition by form, pos)
),
touched as materialized (
    from wordnet_phrase_words
    where key in (select key from wordnet_phrase_words where node in (select node from twins) or lower(key) in (select spelling from own_words))
        and key not in (select key from added union all from grammar)
),
kept as materialized (
    select touched.* replace (coalesce(twin, node) as node, (share / sum(share) over (partition by key, pos))::float as share)
    from touched
    left join twins using (node)
    where (twin is not null or twins.node is null) and lower(key) not in (select spelling from own_words)
)
from added
union all from kept
union all by name select distinct key from touched anti join kept using (key);
