-- The cosine, or Lin's measure, from the summed overlap of two words and that of each with itself.
create macro corpus_ratio(kind, overlap, own1, own2) as
coalesce(overlap, 0) / if(kind = 'window', sqrt(own1 * own2), (own1 + own2) / 2);
