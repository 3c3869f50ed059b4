-- Where the Parquet files are. A session that opened walks.db itself spills beside it, so it finds them after any move.
-- One that attached it goes by the variable `warehouse`, or else by where it was built.
create macro warehouse_folder() as coalesce(
    getvariable('warehouse'),
    if(
        regexp_matches(current_setting('temp_directory'), '(^|[/\\])walks\.db\.tmp$'),
        regexp_replace(current_setting('temp_directory')[:-13], '[*?[]', '[\0]', 'g') || '.',
        $root
    )
);
