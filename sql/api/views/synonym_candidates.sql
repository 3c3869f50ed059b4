-- One-way pairs of words that may stand for each other in a search engine, with their similarity.
-- They meet in one synset, or across a similar-to or verb-group link, in a common sense of each.
create view synonym_candidates as
-- An analyzer drops stop words, and some drop digits. Lucene refuses a term that then has a gap, or nothing left.
with _gapped as (
    select token
    from (select token, unnest(regexp_extract_all(word, '\pL+')) as piece from walks.tokens)
    where piece in (from walks.function_words)
),
_usable as (
    from walks.listed_tokens anti join _gapped using (token) where regexp_matches(word, '\pL\pL')
),
_shares as (
    select token, synset, count, (count + 0.5) / sum(count + 0.5) over (partition by token) as share
    from walks.senses
),
_common as materialized (
    select token, word, synset, count
    from _shares
    join _usable using (token)
    anti join walks.withheld_senses using (token, synset)
    where share >= 0.3
),
_links as (
    select synset as source, synset as target from walks.synsets
    union all
    select source, target from walks.relations where relation in ('similar_to', 'verb_group')
),
_pairs as (
    select distinct mapped.token, mapped.word, other.token as other_token, other.word as synonym
    from _common as mapped
    join _links on source = mapped.synset
    join _common as other on other.synset = target
    -- Most links lead to a narrow, rare word, as from small to olive-sized, so the far end must be well attested.
    where mapped.token != other.token and (source = target or other.count >= 5)
)
select word, synonym, billionths[list_position(lists.tokens, other_token)] / 1e9 as score
from _pairs
join walks.starts on starts.node = token and starts.model = 'similarity'
left join (from walks.neighbor_lists where model = 'similarity') as lists on list = vector
left join walks.antonyms as opposed on opposed.node = token
where list_contains(walks.present(lists.tokens), other_token)
    and not coalesce(list_contains(opposed.tokens, other_token), false);
