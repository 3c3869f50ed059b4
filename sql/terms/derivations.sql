-- The regular derivations that WordNet lacks, each as one of its words and a word for the affix, which has `share`.
-- The lexicon stores them. One from before it did so has none.
create view derivations as
from (values ('', '', 0, '', 0, '', 0::float, '')) as listed (key, pos, word, name, affix_word, affix_name, share, pattern)
where false;
