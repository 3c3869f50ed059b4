-- What may be typed for each word: itself, and the forms in which the corpus has it.
create view forms as
select form, first(id order by form = word desc, uses desc, id) as id
from (select unnest([form, word]) as form, word, count as uses from spellings)
join words using (word)
group by form;
