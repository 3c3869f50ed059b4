-- The k words closest to each sense of a word, the likeliest sense first. They come from the stored lists, so k is at most
-- half their length. For anything else, give `neighbors` a sense.
create macro neighbors_by_sense(of_term, k := 10, measure := 'relatedness', pos := null, antonyms := true, rank := 'familiar') as table
with _listed as materialized (
    -- Called directly, its column `pos` would clash with this macro's option.
    select synset, gloss, lemma, row_number() over () as sense_place
    from query('from walks.main.word_senses(' || walks.quoted(of_term) || ')')
    where coalesce(
        2 * walks.checked_k(k) <= (select (parts -> ('neighbors-' || measure) -> 'settings' ->> 'length')::integer from walks.manifest) or null,
        error('measure must have stored neighbours, and k must be at most half their number. Otherwise give neighbors a sense.')
    )
),
_senses as materialized (
    select synsets.synset as node, token, _listed.synset as name, gloss, sense_place
    from _listed
    join walks.synsets on synsets.name = _listed.synset
    join walks.senses on senses.synset = synsets.synset and senses.lemma = _listed.lemma
    qualify row_number() over (partition by node order by sense_place, token desc) = 1
)
select neighbor as word, score, antonym, name as synset, gloss
from walks.stored_neighbors(
    '_senses', measure, k, walks.is_familiar_rank(rank), needed_pos := walks.checked_pos(pos), with_antonyms := antonyms::boolean
)
join _senses using (node)
order by sense_place, place;
