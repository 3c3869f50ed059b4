"""How stored vectors are cut into files. These numbers are part of the format."""

# Vectors in a file, and in a row group: the least that a look-up must decode.
SHARD_SIZE = 2048
GROUP_SIZE = 4
# The same for lists of neighbours.
LIST_SHARD_SIZE = 8192
LIST_GROUP_SIZE = 64

# In a row's sum of weights, each weight counts this much more than the number that it belongs to.
SUM_LEVERAGE = 100_000


def shard_name(shard: int, table: str = "vectors") -> str:
    return f"{table}-{shard:05d}.parquet"
