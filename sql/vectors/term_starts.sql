-- The starts behind each `term` of a table, with an id for each term, and the reason where it has none.
create macro term_starts(asked, of_model) as table
with _numbered as materialized (
    select term, row_number() over ()::integer as id
    from (select distinct term from query_table(asked))
),
_read as materialized (
    -- A model of probabilities stores no own vectors.
    select
        named.* replace (coalesce(stand_in, node) as node, share * coalesce(portion, 1) as share),
        coalesce(is_sense, regexp_matches(name, '#\d+$')) as is_sense
    from walks.read_terms('_numbered') as named
    left join (from walks.stand_ins where not walks.is_cosine_model(of_model)) using (node)
)
select
    term,
    id,
    key,
    composed,
    note,
    node,
    name,
    share,
    vector,
    scale,
    lead_nodes,
    lead_weights,
    -- A plain term is one stored vector as it stands.
    share = 1 and len(lead_nodes) = 0 as plain,
    case
        when node is null then walks.no_score('unknown', term)
        when bool_or(vector is null and is_sense) over (partition by id) and not walks.is_cosine_model(of_model)
            then walks.no_score('sense', term)
        when bool_or(vector is null) over (partition by id) then walks.no_score('not_indexed', term)
    end as reason
from _numbered
left join _read using (term)
left join (from walks.starts where model = of_model and node in (select node from _read)) using (node);
