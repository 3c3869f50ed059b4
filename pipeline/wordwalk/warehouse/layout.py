"""How stored vectors are cut into files. These numbers are part of the format."""

# Vectors in a file, and in a row group: the least that a look-up must decode.
SHARD_SIZE = 2048
GROUP_SIZE = 8


def shard_name(shard: int) -> str:
    return f"vectors-{shard:05d}.parquet"
