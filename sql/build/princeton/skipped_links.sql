-- How many pointers there are of each kind that we do not know. The relations leave them out.
create view skipped_links as
select symbol, count(*) as count
from pointers
anti join pointer_types using (symbol)
group by symbol
order by symbol;
