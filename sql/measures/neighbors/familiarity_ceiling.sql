-- Beside a query of this familiarity, no word counts as more familiar than this.
create macro familiarity_ceiling(level) as 1 + pow(level::double, 3);
