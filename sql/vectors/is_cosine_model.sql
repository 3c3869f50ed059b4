-- Whether a model is scored by cosine, and so is a measure of its own.
create macro is_cosine_model(model) as list_contains($cosine_models::varchar[], model);
