-- Synset to each TokenPOS of its definition, by NMDF: a bell curve over the log of the word's count
-- in all definitions, so that both very rare and very common words weigh little.
create view gloss_edges as
with uses as (
    select synset, word
    from gloss_words
    where passage = 0
        and synset in (select synset from graph_senses)
        and word in (select word from graph_senses)
),
counts as (
    select word, ln(count(*)) as log_count
    from uses
    group by word
),
spread as (
    select avg(log_count) as mu, stddev_pop(log_count) as sigma
    from counts
)
select
    synset as source,
    word as target,
    'gloss' as kind,
    if(sigma = 0, 1, exp(-pow(log_count - mu, 2) / (2 * pow(sigma, 2)))) as weight
from (select distinct synset, word from uses)
join counts using (word)
cross join spread;
