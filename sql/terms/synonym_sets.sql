-- Each content word with the words that share a synset with it, the commonest first.
create view synonym_sets as
select headword.word, list(distinct other.word) as synonyms
from walks.senses as a
join walks.senses as b using (synset)
join walks.tokens as headword on headword.token = a.token
join walks.tokens as other on other.token = b.token
where a.token != b.token and headword.word not in (from walks.function_words)
group by headword.word, headword.count
order by headword.count desc, headword.word;
