-- One-way pairs of words that may stand for each other in a search engine, with their similarity.
-- They meet in one synset, or across a similar-to or verb-group link, in a common sense of each. Those that the user gave as
-- synonyms among own terms score 1.
create view synonym_candidates as
with _usable as (
    from walks.listed_tokens where walks.suits_analyzers(word)
),
_shares as (
    select token, lemma, synset, count, (count + 0.5) / sum(count + 0.5) over (partition by token) as share
    from walks.senses
),
_common as materialized (
    select token, word, synset, count
    from _shares
    join _usable using (token)
    anti join walks.withheld_senses using (lemma, synset)
    where share >= 0.3
),
_links as (
    select synset as source, synset as target from walks.synsets
    union all
    select source, target from walks.relations where relation in ('similar_to', 'verb_group')
),
_pairs as materialized (
    select distinct mapped.token, mapped.word, other.token as other_token, other.word as synonym
    from _common as mapped
    join _links on source = mapped.synset
    join _common as other on other.synset = target
    left join walks.antonyms as opposed on opposed.node = mapped.token
    -- Most links lead to a narrow, rare word, as from small to olive-sized, so the far end must be well attested.
    where mapped.token != other.token and (source = target or other.count >= 5)
        and not coalesce(list_contains(opposed.tokens, other.token), false)
        -- A mapping of the user's keeps its direction.
        and (other.word, mapped.word) not in (select (word, synonym) from walks.own_synonyms)
),
_starts as materialized (
    select node, vector as list from walks.starts where model = 'similarity'
),
_scored as (
    select word, synonym, billionths[list_position(lists.tokens, other_token)] / 1e9 as score
    from (from _pairs anti join walks.own_tokens using (token))
    join _starts on node = token
    left join (from walks.neighbor_lists where model = 'similarity') as lists using (list)
    where list_contains(walks.present(lists.tokens), other_token)

    union all
    select word, synonym, billionths / 1e9
    from _pairs
    join _starts on node = least(_pairs.token, other_token)
    join walks.own_neighbors as own on model = 'similarity' and own.list = _starts.list and own.token = greatest(_pairs.token, other_token)

    union all
    select word, synonym, 1 from walks.own_synonyms where walks.suits_analyzers(word) and walks.suits_analyzers(synonym)
)
select replace(word, '♯', '#') as word, replace(synonym, '♯', '#') as synonym, max(score) as score from _scored group by all;
