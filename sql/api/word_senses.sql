-- The senses that a term may mean, the likeliest first, with how the term was read.
create macro word_senses(word_or_sense, lang := null) as table
with _asked as (
    select walks.in_language(word_or_sense, lang) as term
),
_read as materialized (
    from _asked
    left join walks.read_terms('_asked') using (term)
    where if(node is null, error(walks.no_score('unknown', term)), true)
)
from walks.senses_read('_read');
