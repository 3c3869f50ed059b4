-- The words that a query may gain for each sense: everyday words that have it, with the share of their use that it has, and
-- those of what it pertains to, as `kidney` for `renal`. The second kind holds only for the word `lemma`.
create table alternatives as
with meant as materialized (
    select sense_shares.word as node, sense_shares.pos, tokens.word, synset, share::float as share
    from sense_shares
    join tokens using (token)
    join plain_words using (token)
    semi join listed_tokens using (token)
    anti join withheld_senses using (token, synset)
    where is_everyday
)
select synset, null as lemma, word, share from meant where share >= 0.05
union
select source, start.lemma, meant.word, share
from relations
join senses as start on start.synset = source and start.word = source_word
join meant on meant.synset = target and meant.node = target_word
where relation = 'pertainym' and share >= 0.5 and start.pos = 'a';
