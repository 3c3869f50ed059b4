-- The distinct words whose vectors make up each synset's: its lemmas, its gloss, and its relatives' glosses.
create macro vector_words(synset_table) as table
with _meant as materialized (
    select distinct synset from query_table(synset_table)
),
_members as materialized (
    select synset, synset as member from _meant
    union
    select source, target from walks.gloss_links where gloss_relation is not null and source in (from _meant)
)
select _members.synset, token from _members join walks.gloss_counts on gloss_counts.synset = member
union
select synset, token from walks.senses where synset in (from _meant);
