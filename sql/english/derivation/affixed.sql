-- A word with an affix, spelled by the rules: happiness, humbly, basically, solvable, traceable, stoppable, solvability.
create macro affixed(stem, affix) as
case
    when affix like '%-' then affix[:-2] || stem
    when affix = '-ly' and stem like '%ic' then stem || 'ally'
    when affix = '-ly' and regexp_matches(stem, '[^aeiou]le$|ll$') then stem[:-2] || 'y'
    when affix = '-ity' and stem like '%ble' then stem[:-3] || 'ility'
    when affix = '-like' or (affix = '-ish' and stem like '%y') then stem || affix[2:]
    when regexp_matches(stem, '[^aeiou]y$') then stem[:-2] || if(affix like '-i%', '', 'i') || affix[2:]
    when affix[2] not in ('a', 'e', 'i') or (affix = '-able' and regexp_matches(stem, '[cge]e$')) then stem || affix[2:]
    when stem like '%e' then stem[:-2] || affix[2:]
    when regexp_matches(stem, '^([^aeiou]|qu)*[aeiou][^aeiouwxy]$') then stem || stem[-1] || affix[2:]
    else stem || affix[2:]
end;
