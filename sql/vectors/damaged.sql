-- The error for a file that is not as it was built.
create macro damaged() as error($damage);
