-- An own term has the slurs of its senses, and is one wherever the word that it replaces was.
create view slurs_for as
with known as materialized (
    select node, unnest(tokens) as token from wordnet_slurs_for
),
inherited as (
    select unnest([word, senses.token]) as node, known.token from senses join known on node = synset
),
both_sides as materialized (
    from known union from inherited
),
added as materialized (
    from inherited union select both_sides.node, twin from both_sides join twins on twins.node = token
)
select node, list(token order by token) as tokens
from (from added union from known semi join added using (node))
group by node;
