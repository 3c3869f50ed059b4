-- A power in float64. With a constant exponent of 1 or 2, DuckDB then skips the slow general function.
create macro raised(weight, exponent) as
case when exponent = 1 then weight::double when exponent = 2 then weight::double * weight else pow(weight::double, exponent) end;
