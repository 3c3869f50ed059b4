-- The words of another language that may be close to some terms. A warehouse that has one takes the file of this name in sql/languages.
create macro foreign_choices(read_table, option_table) as table
select '' as word, 0::double as weight, false as antonym where false;
