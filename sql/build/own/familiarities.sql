-- Users know their own terms, which so count as everyday words. A word that is avoided as a slur stays so.
create view familiarities as
select
    own_tokens.token,
    greatest(familiarity, 4)::float as familiarity,
    coalesce(sign(standing), 1)::float as standing,
    -1 as synonym,
    own_tokens.token as first_kin,
    own_tokens.token as last_kin
from own_tokens
left join wordnet_familiarities as known on known.token = replaced;
