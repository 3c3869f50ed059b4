-- A value that the warehouse must have. If it is NULL, a shard is from another build.
create macro present(stored) as
coalesce(stored, error('A shard of the warehouse is not the one that was built. Run `wordwalk build`.'));
