-- For pairs (id1, id2) and their senses (id, synset): a taxonomy measure at the best pair of senses.
-- wup takes each pair's deepest common ancestor; the others take whichever scores best.
create macro taxonomy_scores(id_pairs, id_senses, kind, ic) as table
with _known as materialized (
    select synset, information from query_table(if(ic = 'semcor', 'walks.main.concepts', ic))
),
_concepts as materialized (
    select synset, depth, height, _known.information from walks.concepts join _known using (synset)
    union all
    select own.synset, depth, height, max(_known.information + added_information)
    from walks.own_concepts as own
    join _known on _known.synset = footing
    group by all
),
_climbs as materialized (
    select id, ancestors.synset, ancestor, up, above.depth, above.height,
        below.information as sense_information, above.information as shared
    from query_table(id_senses)
    join (
        from (from walks.ancestors union all from walks.own_ancestors) where synset in (select synset from query_table(id_senses))
    ) as ancestors using (synset)
    join _concepts as below on below.synset = ancestors.synset
    join _concepts as above on above.synset = ancestor
),
_meetings as (
    select
        id1,
        id2,
        a.synset as synset1,
        b.synset as synset2,
        if(kind = 'wup', a.depth, 0) as precedence,
        walks.taxonomy_formula(
            kind, (a.up + b.up)::double, a.depth::double, a.height::double, a.shared, a.sense_information + b.sense_information
        ) as score
    from query_table(id_pairs)
    join _climbs as a on a.id = id1
    join _climbs as b on walks.entry_key(b.id, b.ancestor) = walks.entry_key(id2, a.ancestor)
),
-- A wup is at most 1, so adding twice the precedence orders by that first.
_by_senses as (
    select id1, id2, max(2 * precedence + score) - 2 * max(precedence) as score
    from _meetings
    group by id1, id2, if(kind = 'wup', walks.entry_key(synset1, synset2), 0)
)
select id1, id2, max(score) as score
from _by_senses
group by id1, id2;
