-- The file that holds a vector, or with lists := true a list of neighbours. Filtering on it spares DuckDB the others.
create macro shard_of(number, lists := false) as (number // if(lists, $lists, $vectors))::ubigint;
