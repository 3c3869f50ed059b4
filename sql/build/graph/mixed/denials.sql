-- The words by which a definition says what something is not, or has not.
create view denials as
select unnest(string_split(
    'not no non never without neither nor cannot lack lacks lacking devoid deficient free absence fail failing failure', ' '
)) as denial;
