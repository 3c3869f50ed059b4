-- How much each of its senses' definitions counts in a word's embedding.
create table embedded_senses as
select place, synset, (sqrt(count + 1) / sense_number)::float as weight
from embedded_words
join senses using (token);
