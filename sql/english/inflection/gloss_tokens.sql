-- The words of each definition (passage 0) and example (1 and up), and the marks that part phrases.
create table gloss_tokens as
with passages as (
    select
        synset,
        unnest([definition] || examples) as passage_text,
        generate_subscripts([definition] || examples, 1) - 1 as passage
    from numbered_synsets
),
split as (
    select synset, passage, regexp_extract_all(passage_text, '[\pL\pN]+(?:-[\pL\pN]+)*|''s\b|[,;:()]') as texts
    from passages
)
select
    synset,
    passage::smallint as passage,
    generate_subscripts(texts, 1)::smallint as position,
    unnest(texts) as text
from split;
