-- Each word's vector: how often it shares a gloss with every word, itself included.
create table cooccurrences as
with counted as (
    select a.token, b.token as context, sum(a.count::integer * b.count)::integer as count
    from gloss_counts as a
    join gloss_counts as b using (synset)
    group by all
)
select token, list(context order by context) as contexts, list(count order by context) as counts
from counted
group by token;
