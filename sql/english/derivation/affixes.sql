-- The affixes of regular derivations: the parts of speech that each joins and gives, and the word that says what it adds,
-- with that word's share. A free one joins any word. The others count only in words that people have been seen to write.
create table affixes as
with listed (affixes, base_pos, pos, meaning, share, is_free) as (
    values
        ('un- non-', 'a', 'a', 'not#r', 0.45, true),
        ('non-', 'n', 'n', 'not#r', 0.45, false),
        ('un-', 'r', 'r', 'not#r', 0.45, false),
        ('un-', 'v', 'v', 'undo#v', 0.45, true),
        ('de- dis-', 'v', 'v', 'undo#v', 0.45, false),
        ('-less', 'n', 'a', 'devoid#a', 0.45, true),
        ('anti- counter-', 'nav', null, 'opposing#a', 0.45, false),
        ('mis-', 'vn', null, 'wrongly#r', 0.4, false),
        ('-ness', 'a', 'n', 'quality#n', 0.2, true),
        ('-ity', 'a', 'n', 'quality#n', 0.2, false),
        ('-ly', 'a', 'r', 'manner#n', 0.2, true),
        ('-able', 'v', 'a', 'possible#a', 0.3, true),
        ('-able', 'n', 'a', 'possible#a', 0.3, false),
        ('-like', 'n', 'a', 'similar#a', 0.3, true),
        ('-ish', 'na', 'a', 'similar#a', 0.3, false),
        ('-ful', 'n', 'a', 'full#a', 0.3, false),
        ('-er', 'v', 'n', 'doer#n', 0.3, false),
        ('-ment', 'v', 'n', 'process#n', 0.2, false),
        ('-hood -ship', 'n', 'n', 'status#n', 0.3, false),
        ('-ism', 'na', 'n', 'doctrine#n', 0.3, false),
        ('-ist', 'na', 'n', 'person#n', 0.3, false),
        ('-ize -ise', 'na', 'v', 'make#v', 0.3, false),
        ('re-', 'v', 'v', 'again#r', 0.3, true),
        ('over- hyper- ultra- super-', 'nav', null, 'excessive#a', 0.3, false),
        ('under-', 'nav', null, 'insufficient#a', 0.3, false),
        ('pre-', 'nav', null, 'before#r', 0.3, false),
        ('post-', 'na', null, 'afterward#r', 0.3, false),
        ('semi- quasi-', 'na', null, 'partly#r', 0.3, false),
        ('sub-', 'na', null, 'lower#a', 0.3, false),
        ('micro- mini-', 'n', 'n', 'small#a', 0.3, false),
        ('multi-', 'na', null, 'multiple#a', 0.3, false),
        ('inter-', 'nav', null, 'mutual#a', 0.3, false)
),
by_pos as (
    select * replace (unnest(string_split(base_pos, '')) as base_pos) from listed
)
select unnest(string_split(affixes, ' ')) as affix, base_pos, coalesce(pos, base_pos) as pos, meaning, share, is_free
from by_pos
where meaning in (select key from terms);
