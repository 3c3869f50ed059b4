-- The MEASURE score, reason and note of each distinct (word1, word2) of a table, at the best pair of senses.
create macro MEASURE_scores(given$parameters) as table
with _given as materialized (
    select distinct word1::varchar as word1, word2::varchar as word2
    from query_table(given)
    where $options_are_sound
),
_asked as materialized (
    select distinct unnest([word1, word2]) as term from _given
),
_numbered as materialized (
    select term, synset, lemma, note, dense_rank() over (order by term)::integer as id
    from walks.term_senses('_asked')
),
_ids as materialized (
    select distinct term, id, if(synset is null, walks.no_score('unknown', term), null) as reason, note from _numbered
),
_senses as materialized (
    select id, synset, lemma from _numbered where synset is not null
),
$identified
select
    word1,
    word2,
    walks.rounded(score) as score,
    coalesce(reason, if(score is null, $gap, null)) as reason,
    note
from _identified
left join $formula using (id1, id2);
