-- What a unit of a phrase counts as for the tags of its neighbours. An unknown word is taken for a noun.
create macro context_symbol(key, kind, likeliest_tag) as
case
    when key like '%n''t' then 'not'
    when kind in ('article', 'conjunction', 'link', 'grammar') then key
    when kind in ('code', 'size') then '0'
    else coalesce(likeliest_tag, 'N')
end;
