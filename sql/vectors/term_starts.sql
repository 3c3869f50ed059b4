-- The starts behind each `term` of a table, with an id for each term, and the reason where it has none.
create macro term_starts(asked, of_model) as table
with _numbered as materialized (
    select term, row_number() over ()::integer as id
    from (select distinct term from query_table(asked))
),
_read as materialized (
    from walks.read_terms('_numbered')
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
        when vector is null and regexp_matches(name, '#\d+$') and not walks.is_cosine_model(of_model)
            then walks.no_score('sense', term)
        when bool_or(vector is null) over (partition by id) then walks.no_score('not_indexed', term)
    end as reason
from _numbered
left join _read using (term)
left join (from walks.starts where model = of_model and node in (select node from _read)) using (node);
