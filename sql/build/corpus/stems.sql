-- Every stem, numbered from the commonest, with the forms in which the corpus has it, the commonest first.
create table stems as
with counted as (
    select stem, stemmed_words.form, sum(count) as uses from stemmed_words join spellings using (written) group by all
)
select
    (row_number() over (order by sum(uses) desc, stem) - 1)::integer as id,
    stem,
    list(form order by uses desc, form) as forms,
    sum(uses)::bigint as count
from counted
group by stem;
