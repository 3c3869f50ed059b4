-- Each content word with the words that share a synset with it, the commonest first.
create view synonym_sets as
select own.word, list(distinct other.word) as synonyms
from walks.senses as a
join walks.senses as b using (synset)
join walks.tokens as own on own.token = a.token
join walks.tokens as other on other.token = b.token
where a.token != b.token and own.word not in (from walks.function_words)
group by own.word, own.count
order by own.count desc, own.word;
