-- What a vocabulary is read as, with every part of speech and sense of those lemmas.
create view vocabulary_nodes as
with lemmas as (
    select token
    from (select token, unnest([token, word, synset]) as node from senses)
    where node in (select node from read_terms('vocabulary'))
)
select distinct unnest([token, word, synset]) as node
from senses
where token in (from lemmas);
