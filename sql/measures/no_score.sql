-- The reason that a term has no score, in the words that Python uses too.
create macro no_score(kind, term) as
case
    when coalesce(walks.term_key(term), '') = '' then $empty
    when walks.is_too_long(term) then $long
    when kind = 'unknown' and walks.language_tag(term) is not null then
        if(walks.language_code(walks.language_tag(term)) is null, format($language, walks.language_tag(term)), format($lemmatizer, term))
    when kind = 'unknown' then format(if(walks.is_negated(walks.without_language(term)), $negated, $unknown), term)
    when kind = 'uncounted' then format($uncounted, term)
    when kind = 'sense' then format($sense, term)
    else format($not_indexed, term)
end;
