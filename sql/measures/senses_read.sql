-- The senses of a table of nodes with their names and shares, the likeliest first.
create macro senses_read(read_table) as table
with _meant as (
    select senses.*, name as read_as, share * (count + 0.1) / sum(count + 0.1) over (partition by node) as chance
    from query_table(read_table)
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
