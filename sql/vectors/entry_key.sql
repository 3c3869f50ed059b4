-- One number for a term and a node. Joining on the two apart lets DuckDB match nodes across all terms first.
create macro entry_key(id, node) as (id::bigint << 32) + node;
