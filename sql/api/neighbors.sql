-- The k words closest to a term, a description or a list of terms, by any measure, with that measure's options. `rank` is
-- familiar or score, `minus` a term or a list to keep away from, and `within` a list to choose from, or the name of a
-- table whose first column is one. The words are in the language of the first term, or in that of `"to"`.
-- A term that has no score is an error.
create macro neighbors(
    of_term, k := 10, measure := 'relatedness', pos := null, antonyms := true, rank := 'familiar', minus := [], within := null,
    lang := null, "to" := null$parameters
) as table
-- These have names of their own, since the caller may pass a column that is named like one of ours.
with _given as materialized (
    select
        [walks.in_language(_term, lang) for _term in walks.term_list(of_term)] as _near_terms,
        [walks.in_language(_term, lang) for _term in walks.term_list(minus)] as _away_terms,
        walks.language_tag(coalesce('x@' || "to", _near_terms[1])) as _tag
),
_options as materialized (
    select
        walks.checked_k(k) as wanted,
        walks.checked_pos(pos) as needed_pos,
        coalesce(antonyms::boolean, error('antonyms must be true or false.')) as with_antonyms,
        if(walks.is_familiar_rank(rank), within is null, false) as is_familiar,
        if(len(_near_terms) between 1 and 100 and coalesce(len(_away_terms), 0) <= 100, true, error('Give 1 to 100 terms.')) as is_sound,
        if(_tag is null or within is not null or not reads_lexicon, null, coalesce(walks.language_code(_tag), error(format($language, _tag)))) as target,
        if(is_cosine, name, 'relatedness') as list_model,
        -- A blend lists words as the model under it does.
        traits.* exclude (name) replace (is_association and model is distinct from 'similarity' as is_association)
    from walks.measure_traits as traits, _given
    where name = measure
),
_asked as materialized (
    select distinct unnest(_near_terms) as term, true as is_near from _given, _options where is_sound
    union all
    select distinct unnest(_away_terms), false from _given
),
_read as materialized (
    select *, replace(split_part(name, '#', 1), '_', ' ') as word
    from _asked
    left join walks.read_terms('_asked') using (term)
),
_own_words as materialized (
    -- A foreign term's English words are its translations.
    select word from _read where word is not null and walks.language_tag(term) is null
    union
    select lower(term) from _asked
    union
    -- A description never returns its own words.
    select unnest(regexp_extract_all(walks.term_key(term), '[\pL\pN]+'))
    from _read
    where contains(walks.term_key(term), ' ') and key is distinct from walks.term_key(term) and walks.language_tag(term) is null
),
_query as materialized (
    select
        count(distinct term) = 1 and not bool_or(composed) as is_one_word,
        least(walks.familiarity_ceiling(sum(share * familiarity) / sum(share)), if(is_one_word, null, 6)) as ceiling,
        min(standing) as standing,
        if(is_one_word, arg_max(synonym, (share, -node)), -1) as synonym,
        if(is_one_word, arg_max(first_kin, (share, -node)), -1) as first_kin,
        if(is_one_word, arg_max(last_kin, (share, -node)), -1) as last_kin,
        if(count(distinct term) = 1 and bool_or(composed), $described_pos[split_part(lower(trim(min(term))), ' ', 1)], null) as likely_pos
    from _read
    left join walks.tokens using (word)
    left join walks.familiarities using (token)
    where is_near
),
_within as (
    select unnest(walks.term_list(within))
),
-- The words to choose from: WordNet's, or the user's with the token that each is read as.
_choices as not materialized (
    from query(case
        when within is null then 'select token, word, pos from walks.main.tokens'
        when typeof(within) like '%[]' then 'from walks.internal.own_choices(''_within'')'
        else 'from walks.internal.own_choices(' || walks.quoted(within) || ')'
    end) as choice (token, word, has_pos)
),
_marked as not materialized (
    select
        *,
        coalesce(token in (
            select unnest(opposed.tokens) from walks.antonyms as opposed where node in (select node from _read where is_near)
        ), false) as antonym,
        token in (
            select unnest(slurs.tokens) from walks.slurs_for as slurs
            where node in (
                select node from _read where is_near
                qualify walks.language_tag(term) is null or row_number() over (partition by term order by share desc, node) = 1
            )
        ) as is_slur,
        if(within is null, word in (from _own_words), lower(walks.in_language(word, (select _tag from _given))) in (select lower(term) from _asked)) as is_own
    from _choices
),
_judged as not materialized (
    select
        token,
        word,
        antonym,
        case
            when not is_familiar then 1
            when is_slur then 0
            when not reads_lexicon then sign(known.standing)
            else coalesce(walks.familiar_weight(known, _query, antonym, is_association), 1)
                * if(contains(has_pos, coalesce(likely_pos, '')), 1, 0.5)
        end as weight,
        contains(has_pos, coalesce(needed_pos, '')) and (with_antonyms or not antonym) and weight is distinct from 0
            and is_own is not true and target is null as allowed
    from _marked
    left join walks.familiarities as known using (token)
    cross join _options
    cross join _query
),
-- A term is also paired with itself, which tells whether it has a score at all.
_candidates as (
    select term as word1, walks.in_language(word, _tag) as word2
    from _asked, _judged, _given
    where allowed and (within is not null or token in (select token from walks.listed_tokens))
    union all
    select term, term from _asked
),
_foreign as materialized (
    from walks.foreign_choices('_read', '_options')
),
_foreign_candidates as (
    select term as word1, word as word2 from _asked, _foreign
),
-- The measure's macro is chosen as the query is planned, so that no other measure's files are opened.
_scored as materialized (
    from (from query(case $choices else error($no_measure) end || $arguments || ')') $foreign_scores)
    where if(word1 is not distinct from word2 and reason != (select gap from _options), error(reason), score is not null)
),
_near as (
    select
        word2 as word,
        case
            when count(*) = 1 then min(score)
            when min(nothing_shared) = 0 then walks.rounded(walks.geometric_mean(score, 1))
            else walks.rounded(avg(score))
        end as score
    from _scored
    join _asked on term = word1 and is_near and share is null
    cross join _options
    where word2 not in (select term from _asked where term is not null)
    group by word2
    having count(*) = (select count(*) from _asked where is_near)
),
-- In the familiar order, the words that fit a description are those close to all its words.
_described as (
    select word2 as word, walks.geometric_mean(score, share) as closeness from _scored where share is not null group by word2
),
_away as (
    select word2 as word, max(score) as away from _scored join _asked on term = word1 and not is_near and share is null group by word2
),
_kept as (
    select
        word,
        score,
        coalesce(antonym, false) as antonym,
        case
            when not (is_familiar and reads_lexicon) then 0
            when is_cosine or closeness is not null then round(coalesce(closeness, score) * weight, 9)
            else round(pow(9 + rank() over (order by score desc), -0.6) * weight, 9)
        end as merit
    from _near
    left join _described using (word)
    left join _away using (word)
    left join (
        select if(within is null, word, walks.in_language(word, _tag)) as word, weight, antonym, allowed from _judged, _given
        union all
        select *, true from _foreign
    ) using (word)
    cross join _options
    where score > nothing_shared
        and coalesce(allowed, within is null and target is null and needed_pos is null and word not in (from _own_words))
        and coalesce(away < score * if(is_cosine, $away_ratio, 1), true)
)
select if((select _tag from _given) is null, word, regexp_replace(word, '@[a-z]+$', '')) as word, score, antonym
from _kept
qualify row_number() over (order by merit desc, score desc, replace(_kept.word, ' ', '_')) <= (select wanted from _options)
order by merit desc, score desc, replace(_kept.word, ' ', '_');
