-- Each `term` of a table, given as `written`, cut into units: the longest entries, and single pieces between them.
-- Marks are dropped. Each word has its likeliest part of speech between its neighbours, with its entry and weight.
create macro phrase_units(phrases) as table
with _spans as materialized (
    select
        term,
        place,
        size,
        trim(array_to_string(pieces[place:place + size - 1], '')) as text,
        place > 1 and pieces[place] like '#%' as is_tag
    from (select term, walks.text_pieces(written) as pieces, generate_subscripts(pieces, 1) as place from query_table(phrases))
    cross join range(1, 6) as sizes (size)
    where place + size - 1 <= len(pieces) and (size = 1 or not regexp_matches(text, '^-|-$'))
),
-- A span's spellings come in order of preference.
_spellings as materialized (
    select
        term,
        place,
        size,
        unnest([text, lower(text), replace(lower(text), '-', ' '), replace(lower(text), '-', '')]) as key,
        unnest([1, 2, 3, 4]) as preference
    from _spans
),
_choices as materialized (
    select distinct key, kind, negates, entry, pos, tag, odds, weight
    from walks.phrase_words
    where key in (select key from _spellings)
),
_matches as materialized (
    select term, place, size, key, kind, negates, likeliest_tag, [size, (kind != 'joined')::integer, place] as precedence
    from _spellings
    join (select key, kind, negates, arg_max(tag, (odds, pos)) as likeliest_tag from _choices group by all) using (key)
    qualify preference = min(preference) over (partition by term, place, size) and (size = 1 or kind in ('word', 'joined'))
),
-- Of two entries that overlap the longer wins, and then the later, since a noun phrase ends with its head.
_entries as materialized (
    from _matches
    where size > 1 and not exists (
        from _matches as rival
        where rival.term = _matches.term and rival.size > 1 and rival.precedence > _matches.precedence
            and rival.place < _matches.place + _matches.size and _matches.place < rival.place + rival.size
    )
),
_units as (
    select
        term,
        place,
        text,
        key,
        coalesce(negates, false) as negates,
        likeliest_tag,
        is_tag,
        coalesce(_matches.kind, if(regexp_full_match(text, '\pL\pL+'), 'unknown', 'code')) as kind,
        if(lead(is_tag) over in_phrase, lower(lead(text) over in_phrase)[2:], null) as asked_pos
    from _spans
    left join _matches using (term, place, size)
    where regexp_matches(text, '^[^''].*[\pL\pN]|^[\pL\pN]') and if(
        size > 1,
        (term, place, size) in (select (term, place, size) from _entries),
        (term, place) not in (select (term, unnest(range(place, place + size))) from _entries)
    )
    window in_phrase as (partition by term order by place)
),
_placed as materialized (
    select
        *,
        walks.context_symbol(key, kind, likeliest_tag) as symbol,
        lag(symbol, 1, '') over in_phrase as before,
        lead(symbol, 1, '') over in_phrase as after,
        -- An article right after a content word opens a verb's object. Only tags are in capitals.
        kind = 'grammar' or symbol = 'to' or (kind = 'article' and before != lower(before)) as marks_sentence
    from _units
    where not is_tag
    window in_phrase as (partition by term order by place)
)
select
    term,
    place,
    text,
    key,
    case
        when _placed.kind = 'size' or (_placed.kind = 'unit' and before = '0') then 'code'
        when _placed.kind in ('word', 'joined', 'unit') and (pos is null or pos != asked_pos) then 'unknown'
        when _placed.kind = 'unit' then 'word'
        else _placed.kind
    end as kind,
    _placed.negates,
    asked_pos,
    entry,
    pos,
    weight
from (select *, bool_or(marks_sentence) over (partition by term) as is_sentence from _placed) as _placed
left join _choices using (key)
left join (from walks.tag_contexts where side = 'before') as befores on befores.symbol = before and befores.tag = _choices.tag
left join (from walks.tag_contexts where side = 'after') as afters on afters.symbol = after and afters.tag = _choices.tag
qualify row_number() over (
    partition by term, place
    order by
        pos = asked_pos desc nulls last,
        -- Without the grammar of a sentence, a query is mostly a noun phrase.
        _choices.odds + coalesce(befores.odds, 0) + coalesce(afters.odds, 0) - if(pos = 'v' and not is_sentence, 900, 0) desc,
        pos desc
) = 1;
