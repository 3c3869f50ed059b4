-- F1 in percent from a table (set, pos, system, right), where right is NULL for an instance left unanswered.
create macro f1_scores(answers) as table
with scored as (
    select
        coalesce("set", 'all') as "set",
        coalesce(pos, 'all') as pos,
        system,
        grouping("set", pos) as level,
        count(*) as instances,
        round(200 * count(*) filter ("right") / (count(*) + count("right")), 1) as f1
    from query_table(answers) as answered
    group by system, cube (answered."set", answered.pos)
)
select
    "set",
    pos,
    any_value(instances) as instances,
    max(f1) filter (system = 'wordwalk') as wordwalk,
    max(f1) filter (system = 'first_sense') as first_sense,
    max(f1) filter (system = 'nltk_lesk') as nltk_lesk
from scored
group by "set", pos, level
order by level >= 2, "set", pos != 'all', pos;
