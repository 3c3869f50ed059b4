-- What one shared context adds to the cosine's dot product, or to the numerator of Lin's measure.
create macro corpus_overlap(kind, weight1, weight2) as if(kind = 'window', weight1 * weight2, weight1 + weight2);
