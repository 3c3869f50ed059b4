-- Every run of words in the texts of a table's synsets. A run that a text has twice is two rows, by `copy`,
-- so shared rows count the overlap. A word is worth 1 and a longer run 2: the runs inside n words sum to n².
-- `related` counts the texts that have it among the definition and those of the eight relations.
create macro gloss_phrases(synset_table) as table
with _meant as materialized (
    select distinct synset from query_table(synset_table)
),
_members as materialized (
    select synset, 'itself' as relation, synset as member from _meant
    union all
    select source, gloss_relation, target from walks.gloss_links where gloss_relation is not null and source in (from _meant)
),
_starts as (
    select synset as member, field, words, unnest(range(1, len(words) + 1)) as first
    from walks.gloss_texts
    where synset in (select member from _members) and (field = 'definition' or synset in (from _meant))
),
_runs as (
    select member, field, array_to_string(words[first:last], ' ') as phrase
    from (select *, unnest(range(first, len(words) + 1)) as last from _starts)
),
_counted as (
    select synset, relation, field, phrase, unnest(range(count(*))) as copy
    from _members join _runs using (member)
    where relation = 'itself' or field = 'definition'
    group by synset, relation, field, phrase
)
select
    synset,
    phrase,
    copy,
    if(contains(phrase, ' '), 2, 1) as worth,
    {
        related: count_if(field = 'definition')::integer,
        definition: count_if(relation = 'itself' and field = 'definition')::integer,
        example: count_if(field = 'example')::integer,
        lemma: count_if(field = 'lemma')::integer
    } as texts
from _counted
group by synset, phrase, copy;
