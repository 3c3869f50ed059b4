-- Applies one spelling rule: rewrites the ending that it matches, unless the word matches `unless`.
create macro spelled(part_of_speech, inflection_name, ending, replacement, unless := '^$') as table
select pos, piece, regexp_replace(piece, ending, replacement) as form, inflection_name as inflection
from pieces
where contains(part_of_speech, pos) and regexp_matches(piece, ending) and not regexp_matches(piece, unless);
