-- Those of a table's tokens that may be listed as neighbours: those that, typed back, are read as themselves alone.
-- `windows` is not, since it is read as mostly window.
create macro listed_among(token_table) as table
select token, word
from query_table(token_table)
semi join (from walks.terms where share = 1) on node = token and key = walks.term_key(word);
