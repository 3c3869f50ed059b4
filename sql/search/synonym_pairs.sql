-- One-way pairs of words that may stand for each other in a search engine. `share_table` says how much of a token's use each
-- sense has, and `used_table` lists the words that count as everyday ones although they are rare elsewhere.
-- A pair of the kind `synonym` scores its similarity. The user's `own` pairs score 1, and so do `variants`.
create macro synonym_pairs(share_table, used_table) as table
with _known as (
    select token, word, token in (select token from walks.own_tokens) as is_own from walks.listed_tokens
),
_senses as materialized (
    select token, _known.word, is_own, pos, synset, count, share, zipf, sum(share) over (partition by token, pos) as pos_share
    from query_table(share_table)
    join _known using (token)
    left join walks.plain_words using (token)
    anti join walks.withheld_senses using (lemma, synset)
    where if(is_own or _known.word in (select word from query_table(used_table)), walks.suits_analyzers(_known.word), is_everyday)
),
-- A noun's next of kin is another thing, as a hamster is not any rodent. Verbs and adjectives shade into theirs.
_links as (
    select synset as source, synset as target from walks.synsets
    union
    select source, target
    from walks.relations
    join walks.synsets on synset = source
    where pos != 'n' and relation in ('similar_to', 'verb_group', 'also_see', 'hypernym', 'hyponym')
),
_met as (
    select
        one.token,
        other.token as other_token,
        one.word,
        other.word as synonym,
        one.pos,
        source = target as is_shared,
        one.is_own or other.is_own as is_own,
        any_value(one.zipf <= other.zipf) as is_rarer,
        arg_max(source, (one.share * other.share, source)) as synset,
        if(is_shared, least(sum(one.share), sum(other.share)), max(least(one.share, other.share))) as share,
        -- The fewer uses SemCor has, the greater a share must be to be believed: of two senses that it never met, neither leads.
        least(sum(one.share) - 0.25 / (1 + sum(one.count)), sum(other.share) - 0.25 / (1 + sum(other.count))) >= 0.4 as is_main,
        arg_max(least(one.count, other.count), (one.share * other.share, source + target)) as count
    from _senses as one
    join _links on source = one.synset
    join _senses as other on other.synset = target
    -- A query is mostly nouns, so `print` does not lead to `publish`.
    where one.token != other.token and one.pos_share >= if(one.pos = 'n', 0.3, 0.6) and other.pos_share >= 0.3
    group by one.token, other.token, one.word, other.word, one.pos, is_shared, one.is_own, other.is_own
),
-- The senses are the main ones of both words. For a verb or an adjective it is enough that SemCor met them, and that they are a
-- fair part of each word's use.
_pairs as materialized (
    select _met.*
    from _met
    left join walks.antonyms as opposed on opposed.node = token
    where case
            when is_shared and is_main then true
            when pos = 'n' then false
            when is_shared then count >= 1 and share >= 0.15
            -- `misuse` is a kind of `use`.
            else count >= 1 and share >= if(pos = 'v', 0.15, 0.5) and not contains(word, synonym) and not contains(synonym, word)
        end
        and not coalesce(list_contains(opposed.tokens, other_token), false)
        -- A search for `dune` finds `sand dune` as it is.
        and not list_has_all(regexp_split_to_array(word, '[ -]'), regexp_split_to_array(synonym, '[ -]'))
        and not list_has_all(regexp_split_to_array(synonym, '[ -]'), regexp_split_to_array(word, '[ -]'))
),
_starts as materialized (
    select node, vector as list from walks.starts where model = 'similarity'
),
_listed as (
    select token, other_token, billionths[list_position(lists.tokens, other_token)] as billionths
    from (from _pairs where not is_own)
    join _starts on node = token
    left join (from walks.neighbor_lists where model = 'similarity') as lists using (list)
    where list_contains(walks.present(lists.tokens), other_token)

    union all
    select _pairs.token, other_token, billionths
    from _pairs
    join _starts on node = least(_pairs.token, other_token)
    join walks.own_neighbors as own on model = 'similarity' and own.list = _starts.list and own.token = greatest(_pairs.token, other_token)
),
-- One word's list of neighbours may lack the other, whose own list has it.
_scores as (
    select unnest([token, other_token]) as token, unnest([other_token, token]) as other_token, billionths / 1e9 as score from _listed
),
_found as (
    (
        select word, synonym, 'synonym' as kind, pos, synset, score
        from _pairs
        join _scores using (token, other_token)
        -- A filter weighs a synonym as much as the word. So a looser verb or adjective leads only to the commoner word, and a
        -- word has only its closest three.
        where pos = 'n' or score >= 0.8 or coalesce(is_rarer, true) and (is_shared or pos = 'v' or score >= 0.7)
        qualify dense_rank() over (partition by word order by score desc, synonym) <= 3
    )
    union all
    select word, variant, kind, null, synset, 1
    from walks.variants
    where kind != 'listed' or not list_has_any([word, variant], (select coalesce(list(word), []) from _known where is_own))
),
_all as (
    -- A mapping of the user's keeps its direction.
    from _found
    where (synonym, word) not in (select (word, synonym) from walks.own_synonyms)
        and synonym not in (
            select word from walks.own_synonyms semi join (from _known where is_own) using (word)
            except select synonym from walks.own_synonyms
        )
    union all
    select word, synonym, 'own', null, null, 1 from walks.own_synonyms where walks.suits_analyzers(word) and walks.suits_analyzers(synonym)
)
select * replace (replace(word, '♯', '#') as word, replace(synonym, '♯', '#') as synonym)
from _all
where walks.language_tag(word) is null and walks.language_tag(synonym) is null;
