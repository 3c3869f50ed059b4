-- The irregular forms of the exception lists.
create view source_forms as
select pos, form, unnest(lemmas) as lemma from parsed_exceptions;
