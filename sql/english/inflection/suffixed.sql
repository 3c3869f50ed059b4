-- Adds a suffix that opens with a vowel. A short vowel doubles its consonant: `hoping` is not from `hop`.
create macro suffixed(part_of_speech, suffix) as table
from spelled(part_of_speech, suffix, '$', suffix, unless := 'e$|^([^aeiou]|qu)*[aeiou][^aeiouwxy]$')
union all from spelled(part_of_speech, suffix, 'e$', suffix, unless := if(suffix = 'ing', '[ei]e$|^be$', '^$'))
union all from spelled(part_of_speech, suffix, '([^aeiou])y$', '\1i' || suffix) where suffix != 'ing'
union all from spelled(part_of_speech, suffix, '((?:[^aeiou]|^|qu)[aeiou])([^aeiouwxy])$', '\1\2\2' || suffix);
