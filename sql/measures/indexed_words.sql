-- For the macro neighbors: the allowed words that may be listed, and that a model has walked, if one is named.
create macro indexed_words(judged, of_model) as table
select word, antonym, token as place
from query_table(judged)
semi join walks.listed_tokens using (token)
where allowed and (of_model is null or token in (select node from walks.starts where model = of_model));
