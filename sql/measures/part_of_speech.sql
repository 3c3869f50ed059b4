-- A WordNet, Penn or universal tag as n, v, a or r. Any other gives NULL.
create macro part_of_speech(tag) as $tags[lower(trim(tag::varchar))];
