-- How much of a token's use each of its senses has. SemCor's counts are few, so each sense is given up to one more, and a
-- word that SemCor never met is in doubt among its senses.
create view sense_shares as
with _weighed as (
    select word, token, lemma, pos, synset, count, count + 1 / sqrt(sense_number) as weight from walks.senses
)
select word, token, lemma, pos, synset, count, weight / sum(weight) over (partition by token) as share from _weighed;
