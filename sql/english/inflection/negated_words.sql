-- `not happy` is unhappy: the antonym of a word whose commonest sense is an adjective or adverb. A noun's or a verb's
-- antonym is no negation, since `not a king` is no queen and `not buy` is not sell.
create view negated_words as
with commonest as (
    from senses qualify row_number() over (partition by token order by count desc, strpos('arnv', pos), sense_number) = 1
)
select 'not ' || negated.spelling as form, negated.pos, min(target_word) as word
from commonest
join words as negated using (word)
join relations on relation = 'antonym' and source = synset and source_word = word
where negated.pos in ('a', 'r') and target_word is not null and form not in (select form from forms)
group by negated.spelling, negated.pos
qualify count(*) over (partition by negated.spelling) = 1;
