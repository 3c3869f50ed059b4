-- One-way pairs of words that may stand for each other in a search engine, before any threshold. `score` is their similarity, or 1
-- for spellings and for pairs that are listed or the user's own, as `kind` says.
create view synonym_candidates as
with _shares as (from walks.sense_shares),
_used as (select null::varchar as word where false),
_base_pairs as (from walks.synonym_pairs('_shares', '_used'))
select word, synonym, score, kind, synset, gloss from walks.inflected_pairs('_base_pairs');
