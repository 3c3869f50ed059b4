-- The rows of read_terms for terms of other languages. A warehouse that has one takes the file of this name in sql/languages.
create macro foreign_readings(asked) as table
select '' as term, '' as key, 0 as node, '' as name, 0::double as share, false as composed, '' as note where false;
