-- The blend score, source, reason and note of each distinct (word1, word2) of a table. SQL cannot run a model,
-- so a term whose embedding only the model could give has no score here.
create macro MEASURE_scores(given$parameters) as table
with _walked as materialized (
    -- The model's macro is chosen as the query is planned, so that the other's files are not opened.
    from query(if($options_are_sound, 'from walks.internal.' || model || '_scores(' || walks.quoted(given) || ')', null))
),
_terms as materialized (
    select distinct unnest([word1, word2]) as term from _walked
),
_sides as materialized (
    select
        term,
        embedding::double[] as embedding,
        (embedding is null or ($is_multilingual and walks.language_tag(term) is not null))
            and $has_model
            and coalesce(not walks.is_too_long(term) and regexp_matches(term, '[\pL\pN]'), false)
            and not (walks.is_negated(term) and len(regexp_extract_all(term, '\S+')) < $sentence_words)
            as needs_model,
        if(embedding is null, reason, null) as refusal
    from (select distinct term, reason from walks.term_starts('_terms', model))
    left join walks.embedded_terms('_terms') using (term)
),
_both as (
    select
        word1,
        word2,
        coalesce(a.refusal, b.refusal, $gap) as refusal,
        sqrt(score) as walk,
        list_cosine_similarity(a.embedding, b.embedding) as cosine,
        a.needs_model or b.needs_model as needs_model,
        note
    from _walked
    join _sides as a on a.term is not distinct from word1
    join _sides as b on b.term is not distinct from word2
),
_scaled as (
    select *, if(cosine is null, null, greatest($floor + (1 - $floor) * cosine, 0)) as embedded from _both
)
select
    word1,
    word2,
    if(needs_model, null, walks.rounded(coalesce($walk_share * walk + (1 - $walk_share) * embedded, walk, embedded))) as score,
    case when score is not null then concat_ws('+', if(walk is null, null, 'wordnet'), if(cosine is null, null, 'embedding')) end as source,
    case when needs_model then 'a term needs the embedding model, which SQL cannot run' when score is null then refusal end as reason,
    note
from _scaled;
