-- Synsets with their members in order. One that names no lexicographer's file has that of 3.0's with its ILI, if any.
create view source_synsets as
select parsed_synsets.* replace (coalesce(parsed_synsets.lexicographer_file, lent.lexicographer_file, 0) as lexicographer_file), members.lemmas
from parsed_synsets
join (select id, list(written order by member, place) as lemmas from parsed_senses group by id) as members using (id)
left join lent_synsets as lent using (ili);
