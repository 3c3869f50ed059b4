-- TokenPOS: a lemma in one part of speech. Words are numbered after synsets, and tokens after words.
create table words as
with counted as (
    select lemma, pos, sum(count)::integer as count
    from numbered_senses
    group by all
),
numbered as (
    select
        *,
        (select count(*) from source_synsets) - 1
            + row_number() over (order by lemma, strpos('nvar', pos)) as word
    from counted
)
select
    word::integer as word,
    (max(word) over () + dense_rank() over (order by lemma))::integer as token,
    lemma,
    term_key(lemma) as spelling,
    pos,
    count,
    count(*) over (partition by lemma) as parts_of_speech
from numbered;
