-- Whether a word is built on an obscenity or a slur, which a list of whole words would miss, as in `shitwork` and
-- `squawbush`. The stems leave out shittimwood, snigger, squawk and Montenegro.
create macro has_rude_stem(lemma) as
regexp_matches(
    lemma, 'fuck|^shit([^t]|t[ey]|tin|$)|shit$|whore|slut|bitch|goddam|^nigg[ae]r|^negr[eo]|^squaw([^kl]|$)|kafferb'
);
