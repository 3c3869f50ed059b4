-- The words of a text, as they are written.
create macro written_words(text) as
regexp_extract_all(text, '[\pL\pN][\pL\pM\pN]*(?:[-''’][\pL\pM\pN]+)*');
