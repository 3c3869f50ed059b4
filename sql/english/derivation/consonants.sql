-- A word's first letter and its other consonants, with none doubled.
create macro consonants(form) as
list_reduce(
    string_split(form[1] || regexp_replace(form[2:], '[aeiouy]', '', 'g'), ''),
    lambda kept, letter: if(kept[-1] = letter, kept, kept || letter)
);
