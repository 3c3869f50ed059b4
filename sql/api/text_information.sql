-- Information content from a table (term, count) of a text's words, for the option ic. A word's
-- count is shared evenly among its senses.
create macro text_information(word_counts) as table
with _counted as materialized (
    select term, sum(count) as count
    from query_table(word_counts)
    where lower(term) not in (from walks.function_words)
    group by term
),
_shared as (
    select synset, count / count(*) over (partition by term) as count
    from walks.term_senses('_counted')
    join _counted using (term)
    where synset is not null
),
_summed as (
    select synset, sum(count) as count from _shared group by synset
)
from walks.smoothed_information('_summed');
