-- For each group of the table `rated` (rating, score): coverage, and Spearman's and Pearson's coefficients.
-- Ties share their mean rank, which is the paper's tie correction. Over all pairs, those with no
-- score rank last, and count as the lowest score.
create macro correlations(rated, fewest) as table
with scoped as (
    select "group", unnest(if(score is null, ['all'], ['all', 'covered'])) as scope, rating, score
    from query_table(rated)
),
ranked as (
    select
        *,
        count(*) over (partition by "group", scope) as size,
        coalesce(score, min(score) over (partition by "group")) as filled,
        rank() over (partition by "group", scope order by rating)
            + (count(*) over (partition by "group", scope, rating) - 1) / 2 as rating_rank,
        rank() over (partition by "group", scope order by score nulls first)
            + (count(*) over (partition by "group", scope, score) - 1) / 2 as score_rank
    from scoped
)
select
    "group",
    count(*) filter (scope = 'all') as pairs,
    count(*) filter (scope = 'covered') as covered,
    round(nullif(corr(rating_rank, score_rank) filter (scope = 'all' and size >= fewest), 'nan'), 12) as spearman,
    round(nullif(corr(rating_rank, score_rank) filter (scope = 'covered' and size >= fewest), 'nan'), 12) as spearman_covered,
    round(nullif(corr(rating, filled) filter (scope = 'all' and size >= fewest), 'nan'), 12) as pearson,
    round(nullif(corr(rating, filled) filter (scope = 'covered' and size >= fewest), 'nan'), 12) as pearson_covered
from ranked
group by "group"
order by "group";
