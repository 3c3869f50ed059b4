-- The cosine, or Lin's measure, from the summed overlap of two words and that of each with itself.
create macro corpus_ratio(kind, overlap, self_overlap1, self_overlap2) as
coalesce(overlap, 0) / if(kind = 'window', sqrt(self_overlap1 * self_overlap2), (self_overlap1 + self_overlap2) / 2);
