-- Every key whose reading own terms add or change. A row with no node takes its key away.
create table terms as
with by_token as (
    select *, count(*) over (partition by form, token) = parts_of_speech as whole from new_forms join words using (word)
),
added as materialized (
    select key, node, name, (1 / count(*) over (partition by key))::float as share
    from (
        select form as key, if(whole, token, word) as node, if(whole, lemma, lemma || '#' || pos) as name from by_token
        union
        select form || '#' || pos, word, lemma || '#' || pos from by_token
    )
),
sense_names as (
    select
        unnest([format('{}#{}#{}', spelling, pos, sense_number), format('{}.{}.{:02d}', spelling, pos, sense_number), spelling || sense_key[length(lemma) + 1:]]) as key,
        synset as node,
        format('{}#{}#{}', lemma, pos, sense_number) as name,
        1::float as share
    from senses
    join (select token, spelling from own_words) using (token)
    where contains(sense_key, ':99:')
),
touched as materialized (
    from wordnet_terms
    where key in (
        select key from wordnet_terms
        where node in (select node from twins) or regexp_replace(lower(key), '#[nvar]$', '') in (select spelling from own_words)
    ) and key not in (select key from added)
),
kept as materialized (
    select key, coalesce(twin, node) as node, name, (share / sum(share) over (partition by key))::float as share
    from touched
    left join twins using (node)
    where (twin is not null or twins.node is null)
        and regexp_replace(lower(key), '#[nvar]$', '') not in (select spelling from own_words)
)
from added
union all from sense_names
union all from kept
union all select distinct key, null, null, null from touched anti join kept using (key);
