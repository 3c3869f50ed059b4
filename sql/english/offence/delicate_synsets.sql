-- The subjects that gather slurs and vulgar slang, with all their kinds: sex, private parts, excretion, and people by
-- sexuality, disability or race. Each is named by the start of a sense key, which holds across editions.
create view delicate_synsets as
with recursive subjects as (
    select unnest(regexp_extract_all('
        sexual_intercourse%1:04:00 oral_sex%1:04:00 masturbation%1:04:00 homosexuality%1:04:00 brothel%1:06:00
        copulate%2:35:00 masturbate%2:35:00 fellate%2:39:00 orgasm%1:04:00
        reproductive_organ%1:08:00 penis%1:08:00 clitoris%1:08:00 buttocks%1:08:00 breast%1:08:00 nipple%1:08:00
        pubic_hair%1:08:00 semen%1:08:00 body_waste%1:27:00 urinate%2:29:00 defecate%2:29:00
        homosexual%1:18:00 homosexual%3:00:00 effeminate%5:00:00 bisexual%1:18:00 hermaphrodite%1:18:00
        prostitute%1:18:00 adulteress%1:18:00 pervert%1:18:00
        idiot%1:18:00 retarded%3:00:00 retardation%1:09:00 crippled%5:00:00 small_person%1:18:00 mixed-blood%1:18:00
    ', '\S+')) as subject
),
kinds as (
    select synset from senses semi join subjects on subject = regexp_extract(sense_key, '.*%\d:\d\d:\d\d')
    union
    select target
    from kinds
    join synsets using (synset)
    -- Similar-to links run both ways, and only those from a head to its satellites lead to kinds of it.
    join relations on source = synset and (relation = 'hyponym' or relation = 'similar_to' and not satellite)
)
from kinds;
