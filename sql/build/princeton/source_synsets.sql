-- Synsets in the order of their files. The interlingual index numbers those of WordNet 3.0 in that order too, with the
-- parts of speech as adjectives, adverbs, verbs and nouns. Other editions' files do not tell their ids.
create table source_synsets as
select
    (row_number() over (order by strpos('nvar', pos), line))::integer as id,
    'en' as language,
    if(
        getvariable('version') = 'WordNet 3.0' and count(*) over () = 117659,
        'i' || row_number() over (order by strpos('arvn', pos), line),
        null
    ) as ili,
    *
from parsed_synsets;
