-- Function words that are content words when they are written in capitals, as in `US dollar`.
create view acronyms as
select unnest(['AM', 'IT', 'US', 'WHO']) as acronym;
