-- Each own term in each of its parts of speech.
create table words as
select word, token, lemma, spelling, pos, sum(count)::integer as count, count(*) over (partition by token) as parts_of_speech
from senses
join (select token, spelling from own_words) using (token)
group by word, token, lemma, spelling, pos;
