-- A text as words, numbers, addresses, clitics and marks, each with the space before it.
create macro text_pieces(text) as regexp_extract_all(
    text,
    '(?i) ?(?:(?:https?://|www\.)\S+|[\w.+-]{1,64}@\w[\w.-]*|(?:[a-z]\.){2,}|\d+(?:[.,:/]\d+)+'
    || '|''(?:s|re|ve|ll|d|m)\b|#?[\pL\pN]+(?:''t\b)?|\S)'
);
