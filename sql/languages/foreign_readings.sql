-- The rows of read_terms for terms of other languages: the SQL form of lexicon/foreign.py, for the forms that are stored.
create macro foreign_readings(asked) as table
with _typed as materialized (
    select
        term,
        walks.language_code(walks.language_tag(term)) as language,
        walks.foreign_key(walks.without_language(term)) as written,
        nullif(lower(regexp_extract(written, '(?i)#([nvar])$', 1)), '') as asked_pos,
        trim(regexp_replace(written, '(?i)#[nvar]$', '')) as text,
        regexp_extract_all(text, '[\pL\pM\pN]+') as pieces
    from (select distinct term from query_table(asked))
    where language is not null and not walks.is_too_long(term)
),
_pieces as materialized (
    select cut.*, negates, negates is null and not regexp_full_match(piece, '\pN+|[\x00-\x{2FFF}]') as is_content
    from (select term, language, unnest(pieces) as piece, generate_subscripts(pieces, 1) as place from _typed where pieces != [text]) as cut
    left join walks.foreign_grammar as grammar on grammar.language = cut.language and key = lower(piece)
),
-- Each text is looked up as it is written, and else in lower case.
_texts as materialized (
    select term, language, 0 as place, text, asked_pos from _typed
    union all
    select term, language, place, piece, null from _pieces where is_content
),
_looked_up as materialized (
    select _texts.term, place, stored.*
    from (select *, unnest([text, lower(text)]) as key, unnest([1, 2]) as choice from _texts) as _texts
    join walks.foreign_terms as stored using (language, key)
    where pos = coalesce(asked_pos, pos)
    qualify choice = min(choice) over (partition by _texts.term, place)
),
_phrases as materialized (
    select
        term,
        bool_and(word is not null or not is_content) as is_stored,
        not coalesce(bool_or(negates), false) and is_stored as is_sound,
        string_agg(lower(coalesce(word, piece)), ' ' order by place) as base_forms,
        string_agg(lower(piece), '' order by place) as joined,
        count_if(is_content) as words,
        nullif(concat_ws(
            '; ',
            'left out: ' || string_agg(piece, ', ' order by place) filter (not is_content and negates is null),
            string_agg(note, '; ' order by place)
        ), '') as note
    from _pieces
    left join (select distinct term, place, word, note from _looked_up) using (term, place)
    group by term
),
-- The whole term comes first, then an entry in its base forms or without its spaces, then one of English, and last its words.
_found as (
    select term, 1 as choice, language, word, node, name, share::double as share, composed, note from _looked_up where place = 0

    union all
    select term, choice, language, word, node, name, share, composed, stored.note
    from (select term, unnest([base_forms, joined]) as key, unnest([2, 3]) as choice from _phrases)
    join _typed using (term)
    join walks.foreign_terms as stored using (language, key)
    where pos = coalesce(asked_pos, pos) and stored.note is null

    union all
    select term, 4, language, text, node, name, share, false, text || ' read as English'
    from (from _typed where len(pieces) > 1 and asked_pos is null)
    join walks.terms on key = walks.term_key(text)

    union all
    select term, 5, language, word, node, name, share * weight, composed or words > 1, _phrases.note
    from _phrases
    join _typed using (term)
    join _looked_up using (term, language)
    where is_sound and place > 0 and (words > 1 or pos = coalesce(asked_pos, pos))
),
-- An own term such as `toutou@fr` is among the English ones, where its name keeps its accents.
_own as (
    select term, 0 as choice, language, text as word, node, name, share, false as composed, null as note
    from _typed
    join walks.terms on key = walks.term_key(text || '@' || language) || coalesce('#' || asked_pos, '')
    where replace(split_part(name, '#', 1), '_', ' ') = lower(text || '@' || language)
),
_chosen as (
    from (from _own union all from _found) qualify choice = min(choice) over (partition by term)
)
select
    term,
    if(composed, null, min(word) || '@' || language) as key,
    node,
    min(name) as name,
    sum(share) / sum(sum(share)) over (partition by term) as share,
    composed,
    note
from _chosen
group by term, language, node, composed, note;
