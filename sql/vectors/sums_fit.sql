-- Whether a row of a shard has the two sums that were stored with it. DuckDB does not check Parquet's own checksums.
create macro sums_fit(key, scalar, numbers, weights, number_sum, weight_sum) as
case when len(numbers) = len(weights) then
    key + coalesce(list_sum(numbers), 0) = number_sum
    and abs(
        list_dot_product(numbers::double[], weights::double[])
        + $leverage * (scalar::double + coalesce(list_sum(weights), 0))
        - weight_sum
    ) <= 1e-5 + 1e-13 * least(abs(weight_sum), 1e18)
end;
