-- Whether this warehouse has a model of this name.
create macro is_model(model) as list_contains($models::varchar[], model);
