-- Words that carry grammar rather than meaning. WordNet has many under another sense: `in` is an inch.
create view function_words as
select unnest(string_split(
    'a about above across after against all along although am among an and another any anybody anyone anything '
    || 'are around as at be because been before behind being below beneath beside between both but by can '
    || 'cannot could despite did do does doing during each either else etc every everybody everyone everything '
    || 'for from had has have having he her here hers herself him himself his how i if in into is it its itself '
    || 'may me might must my myself neither no nor not of off on one oneself onto or other others our ours '
    || 'ourselves out over own per shall she should since so some somebody someone something such than that '
    || 'the their theirs them themselves then there these they this those though through throughout to too '
    || 'toward towards under unless until up upon us very via vs was we were what whatever when where whereas '
    || 'whether which while who whom whose why will with within without would yet you your yours yourself',
    ' '
)) as function_word;
