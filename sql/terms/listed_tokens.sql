-- The tokens that may be listed as neighbours: those that, typed back, are read as themselves alone.
-- `windows` is not, since it is read as mostly window.
create view listed_tokens as
select token, word
from walks.tokens
semi join (from walks.terms where share = 1) on node = token and key = walks.term_key(word);
