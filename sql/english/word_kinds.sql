-- The words that play a special part in a phrase. An article, a conjunction or a link may stand in a noun phrase, while
-- `grammar` marks a sentence. A `size` tells nothing of the thing, and nor does a `unit` after a number.
create view word_kinds as
with listed (kind, words) as (
    values
        ('article', 'a an the my your his our their'),
        ('conjunction', 'and or'),
        ('link', 'about above across after against along among around at before behind below beneath beside between by '
            || 'during etc for from in into of off on onto out over per through to toward towards under up upon via vs '
            || 'with within without very'),
        ('size', 'xs xl xxl xxxl'),
        ('unit', 'inch inches foot feet ft yard yards yd mm cm meter meters metre metres ml liter liters litre litres '
            || 'oz ounce ounces qt quart quarts gal gallon gallons lb lbs pound pounds kg gram grams watt watts volt volts '
            || 'gb tb mb pc pcs piece pieces pack count ct')
),
named as (
    select unnest(string_split(words, ' ')) as key, kind from listed
),
contractions as (
    select unnest(string_split('ai are ca could did do does had has have is must need should was were wo would', ' ')) || 'n''t' as key
)
from named
union all
select key, 'grammar'
from (select function_word as key from walks.function_words union all from contractions)
anti join named using (key);
