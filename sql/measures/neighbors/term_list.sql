-- One term or a list of them, as a list.
create macro term_list(given) as
case when typeof(given) like '%[]' then given::varchar[] when given is not null then [given::varchar] end;
