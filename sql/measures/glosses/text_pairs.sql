-- In how many of extended Lesk's 88 pairs of texts two rows of gloss_phrases meet.
create macro text_pairs(a, b) as
a.related * b.related
    + a.example * (b.example + b.definition + b.lemma)
    + a.definition * (b.example + b.lemma)
    + a.lemma * (b.example + b.definition);
