-- The regular derivations that WordNet lacks, each as one of its words and a word for the affix, which has `share`.
create view derivations as
with affix_words as (
    select key as meaning, arg_max(node, (share, node)) as affix_word
    from terms
    where key in (select meaning from affixes)
    group by key
),
-- Of several ways to cut a form, that with the fewest affixes wins, and then that with the commonest word.
cut as (
    from derived_forms
    anti join misspellings using (form)
    join affix_words using (meaning)
    qualify row_number() over (
        partition by form
        order by pattern like '%+%+%', count desc, is_participle desc, word, pattern, pos
    ) = 1
),
-- Where an adjective's first sense has an opposite, that says more than `not` does.
opposed as (
    select denied.word, 'not#r' as meaning, arg_max(opposing.word, (opposing.count, -opposing.word)) as opposite
    from senses as denied
    join opposites using (synset)
    join senses as opposing on opposing.synset = opposite
    where to_head and denied.sense_number = 1 and denied.pos = 'a'
    group by denied.word
)
select
    form as key,
    cut.pos,
    word,
    bases.name,
    added.node as affix_word,
    added.name as affix_name,
    if(opposite is null, share, 0.7)::float as share,
    pattern
from cut
left join opposed using (word, meaning)
join nodes as bases on bases.node = word
join nodes as added on added.node = coalesce(opposite, cut.affix_word)
where form not in (select key from terms) and word != added.node;
