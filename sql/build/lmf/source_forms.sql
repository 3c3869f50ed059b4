-- The irregular forms that the entries give, and those of 3.0, whose lists also say that `seed` is no form of `see`.
create view source_forms as
select pos, form, lemma from parsed_forms
union
select pos, form, lemma from lent_forms;
