-- The blend score, source and reason of each distinct (word1, word2) of a table. SQL cannot run a model,
-- so a term whose embedding only the model could give has no score here.
create macro blend_scores(given) as table
with _walked as materialized (
    from walks.relatedness_scores(given)
),
_terms as materialized (
    select distinct unnest([word1, word2]) as term from _walked
),
_embedded as materialized (
    from walks.embedded_terms('_terms')
),
_both as (
    select
        word1,
        word2,
        reason,
        sqrt(score) as walk,
        list_cosine_similarity(a.embedding::double[], b.embedding::double[]) as cosine,
        cosine is null
            and coalesce(not regexp_matches(reason, '^a (term is|negation)'), true)
            and (select parts ->> '$$.embeddings.facts.model' from walks.manifest) is not null as needs_model
    from _walked
    left join _embedded as a on a.term = word1
    left join _embedded as b on b.term = word2
),
_scaled as (
    select *, if(cosine is null, null, $embedding_scale) as embedded from _both
)
select
    word1,
    word2,
    if(needs_model, null, round(coalesce($blend, walk, embedded), $places)) as score,
    case when score is not null then concat_ws('+', if(walk is null, null, 'wordnet'), if(cosine is null, null, 'embedding')) end as source,
    case when needs_model then 'a term needs the embedding model, which SQL cannot run' when score is null then reason end as reason
from _scaled;
