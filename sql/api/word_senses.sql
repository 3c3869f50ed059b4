-- The senses that a term may mean, the likeliest first, with how the term was read.
create macro word_senses(word_or_sense) as table
with _asked as (
    select word_or_sense::varchar as term
),
_read as materialized (
    from _asked
    left join walks.read_terms('_asked') using (term)
    where if(node is null, error(walks.no_score('unknown', term)), true)
),
_meant as (
    select senses.*, name as read_as, share * (count + 0.1) / sum(count + 0.1) over (partition by node) as chance
    from _read
    join (select *, unnest([token, word, synset]) as node from walks.senses) as senses using (node)
    where node != synset or name = format('{}#{}#{}', lemma, pos, sense_number)
    -- A sense that an own term keeps has a row of WordNet's too.
    qualify token = max(token) over (partition by node, synset)
)
select
    synsets.name as synset,
    sense_key,
    lemma,
    _meant.pos,
    sense_number,
    count,
    definition as gloss,
    examples,
    lemmas as synonyms,
    read_as
from _meant
join walks.synsets using (synset)
order by chance desc, lemma, strpos('nvar', _meant.pos), sense_number;
