-- A set's rows as they are kept. A sense has another number in another WordNet, so a target that names one gets its key and ILI.
create view pinned_rows as
with targets as (
    select target as term from given_rows where relation != 'defined as' and regexp_matches(target, '[#%.]\d')
),
pins as (
    select term as target, sense_key, ili
    from read_terms('targets') as named
    join senses on synset = node and named.name = format('{}#{}#{}', lemma, pos, sense_number)
    join synsets using (synset)
)
select given_rows.* exclude (place), sense_key, ili from given_rows left join pins using (target) order by place;
