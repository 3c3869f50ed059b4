-- Words that deny the word after them.
create view negations as
select unnest(string_split('not no non never without neither nor none cannot except excluding', ' ')) as negation;
