-- Information content from an ic-*.dat file of WordNet::Similarity and NLTK, for the option ic. Counted
-- synsets keep their values. One that the file never saw gets a tiny count, by the synsets that it covers.
create macro file_information(path) as table
with _lines as (
    select unnest(regexp_extract_all(content, '(?m)^\d+[nv] +[\d.eE+-]+(?: +ROOT)?')) as line
    from read_text(path)
),
_rows as materialized (
    select
        regexp_extract(line, '\d+')::bigint as byte_offset,
        regexp_extract(line, '[nv]') as pos,
        try_cast(regexp_extract(line, ' +(\S+)', 1) as double) as count,
        line like '%ROOT' as root
    from _lines
),
-- The stock files go by the offsets of Princeton's 3.0. Debian's copy has the same synsets, but it moves a pointer from
-- one verb to another, which shifts the verbs between them by 18 bytes.
_offsets as materialized (
    select synset, pos, shift, byte_offset - if(pos = 'v' and byte_offset between 613036 and 2422966, shift, 0) as byte_offset
    from walks.synsets, (select unnest([0, 18]) as shift)
),
_best_shift as (
    select shift from _offsets semi join _rows using (pos, byte_offset) group by shift order by count(*) desc, shift limit 1
),
_matched as materialized (
    select synset, pos, size, count, root
    from walks.concepts
    left join (select synset, byte_offset from _offsets semi join _best_shift using (shift)) using (synset)
    left join _rows using (pos, byte_offset)
),
_check as (
    select case
        when (select count(count) from _matched) = (select count(*) from _rows)
            and (select count(count) >= 0.99 * (count(*) - 1) from _matched) then true
        else error(format(
            'it was made for another WordNet: {} of its {} synsets are among the {} of this one',
            (select count(count) from _matched), (select count(*) from _rows), (select count(*) - 1 from _matched)
        ))
    end as fits
),
_scales as (
    select
        pos,
        sum(count) filter (root) as total,
        min(count) filter (count > 0) / (2 * max(size) filter (not coalesce(count, 0) > 0 and synset >= 0)) as least_count
    from _matched
    group by pos
)
select synset, if(synset < 0, 0, greatest(ln(total / if(count > 0, count, size * least_count)), 0)) as information
from _matched join _scales using (pos), _check
where fits;
