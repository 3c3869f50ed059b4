-- The terms that name no part of speech and no sense. They are a fifth of all, so a look-up among them reads far less.
create view plain_terms as
from terms where not regexp_matches(key, '[#%.]');
