-- Each token as users read it, with the parts of speech that it has.
create view tokens as
select
    token,
    replace(lemma, '_', ' ') as word,
    string_agg(pos, '' order by strpos('nvar', pos)) as pos,
    sum(count)::integer as count
from words
group by token, lemma;
