-- True if a check of a stored row holds, and otherwise the error of `damaged`. It is raised by a cast, since with error()
-- in a view's filter DuckDB would read every file of the view.
create macro intact(holds) as if(holds, 'true', $damage)::boolean;
