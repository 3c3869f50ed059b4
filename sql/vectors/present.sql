-- A value that the warehouse must have. If it is NULL, a file has lost a row.
create macro present(stored) as coalesce(stored, walks.damaged());
