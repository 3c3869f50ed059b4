-- The content words and phrases of each gloss. An example's use of the word it illustrates says nothing.
create table gloss_uses as
with used as (
    select
        synset,
        passage,
        text,
        unnest([word, phrase]) as word,
        -- A denial reaches five words, within its clause: `safe` is "free from danger", and so is nothing like danger.
        max(position) filter (lower(text) in (from denials)) over so_far
            > greatest(max(position) filter (text in (';', ':', '(', ')')) over so_far, position - 6) as is_denied
    from gloss_words
    window so_far as (partition by synset, passage order by position)
)
select
    synset,
    word,
    sum(
        if(passage = 0, 1, getvariable('graph').example_weight)
            * if(is_denied, coalesce((to_json(getvariable('graph')) ->> 'negated_weight')::double, 1), 1)
    ) as weight
from used
where lower(text) not in (from function_words)
    and synset in (select synset from graph_senses)
    and word in (select word from graph_senses)
    and not (passage > 0 and (synset, word) in (select synset, word from graph_senses))
group by synset, word
having weight > 0;
