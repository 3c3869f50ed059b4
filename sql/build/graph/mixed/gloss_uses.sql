-- The content words and phrases of each gloss. An example's use of the word it illustrates says nothing.
create table gloss_uses as
with used as (
    select synset, passage, unnest([word, phrase]) as word
    from gloss_words
    where lower(text) not in (from function_words)
)
select synset, word, sum(if(passage = 0, 1, getvariable('graph').example_weight)) as weight
from used
where synset in (select synset from graph_senses)
    and word in (select word from graph_senses)
    and not (passage > 0 and (synset, word) in (select synset, word from graph_senses))
group by synset, word
having weight > 0;
