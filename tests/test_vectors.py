"""The store of cosine vectors and the loops over it, against dense numpy."""

import numpy as np
import pyarrow.parquet as pq
import pytest
from pytest import approx

from wordwalk.vectors.context import BlockCache, context_products
from wordwalk.vectors.kernels import compiled_context_products, compiled_pair_products
from wordwalk.vectors.levels import LEVELS, TABLE, LevelShards, entry_sums, level_shard
from wordwalk.vectors.nearest import Nearest, postings_table
from wordwalk.vectors.selection import greatest_places
from wordwalk.vectors.shards import shard_spans, write_table
from wordwalk.vectors.vector import Vector, pair_products
from wordwalk.warehouse.store import StoredFile

COUNT, WIDTH = 3001, 1500
RANDOM = np.random.default_rng(0)
TOPICS = RANDOM.random((60, WIDTH)) ** 40
DENSE = TOPICS[RANDOM.integers(60, size=COUNT)] + 0.5 * RANDOM.random((COUNT, WIDTH)) ** 60
DENSE *= np.where(RANDOM.random(DENSE.shape) < 0.03, -1, 1) * (DENSE > 1e-3)
# Each weight's root, as a share of the greatest, is rounded to a whole level.
LEVELED = np.sign(DENSE) * np.rint(np.sqrt(abs(DENSE) / abs(DENSE).max(axis=1, keepdims=True)) * LEVELS) ** 2
UNIT = LEVELED / np.linalg.norm(LEVELED, axis=1, keepdims=True)


def stored(folder, dimensions):
    vectors = [Vector(np.flatnonzero(row), row[row != 0]) for row in DENSE]
    for name, numbers in shard_spans(TABLE, COUNT).items():
        (folder / name).write_bytes(level_shard(numbers, vectors[numbers.start : numbers.stop], dimensions))
    write_table(entry_sums(folder, COUNT, dimensions), folder / "sums.parquet", 1000)
    return LevelShards(lambda name: StoredFile(folder / name), dimensions)


@pytest.fixture(scope="module")
def shards(tmp_path_factory):
    return stored(tmp_path_factory.mktemp("levels"), WIDTH)


def dense(vector):
    return np.bincount(vector.dimensions, vector.weights, WIDTH)


def dense_row(block, row):
    span = slice(*block.offsets[row : row + 2])
    return dense(Vector(block.dimensions[span], block.values[span] * block.scales[row]))


@pytest.mark.parametrize("dimensions", [WIDTH, 2**15, 2**15 + 1, 200_000])
def test_vectors_come_back_as_their_levels(tmp_path, dimensions):
    shards, numbers = stored(tmp_path, dimensions), [0, 1, 7, 8, 500, 2047, 2048, 3000]
    block = shards.block(numbers)
    assert np.array([dense(vector) for vector in shards.fetch(numbers)]) == approx(UNIT[numbers])
    assert np.array([dense_row(block, row) for row in range(len(numbers))]) == approx(UNIT[numbers])
    assert pq.read_table(tmp_path / "sums.parquet")["size"].to_pylist() == np.count_nonzero(UNIT, axis=1).tolist()


@pytest.mark.parametrize("multiply", [pair_products, compiled_pair_products])
def test_products_of_pairs(shards, multiply):
    block, (lefts, rights) = shards.block(range(COUNT)), np.random.default_rng(1).integers(COUNT, size=(2, 300))
    rights[:100] = 5
    assert multiply(block, block, lefts, rights, np.zeros(WIDTH)) == approx((UNIT[lefts] * UNIT[rights]).sum(axis=1))


@pytest.mark.parametrize("allowed", [None, np.arange(COUNT // 2 + 1) % 3 == 0], ids=["all", "filtered"])
def test_the_search_finds_the_exact_top_ten(shards, allowed):
    numbers = np.arange(0, COUNT, 2)
    nearest = Nearest(
        shards.block, numbers, postings_table(shards.block(numbers), numbers, np.ones(len(numbers))), WIDTH
    )
    for query in shards.fetch(range(20)):
        exact = np.where(True if allowed is None else allowed, UNIT[numbers] @ dense(query), -1)
        rows, [cosines] = nearest.search(query, [query], 10, allowed, [])
        assert len(rows) < 300 and cosines == approx(exact[rows])
        assert set(np.argsort(-exact)[:10]) <= set(rows)


@pytest.mark.parametrize("seed", range(20))
def test_the_greatest_places_are_those_of_a_stable_sort(seed):
    random = np.random.default_rng(seed)
    values, count = (random.integers(-3, 12, 40) / 7).astype(np.float32), int(random.integers(1, 50))
    expected = [place for place in np.argsort(-values, kind="stable")[:count] if values[place] >= 0]
    assert greatest_places(values, count).tolist() == sorted(expected)


def test_a_cache_that_overflows_gives_the_same_rows(shards):
    cache, random = BlockCache(shards.block, COUNT, 8000, 2**16), np.random.default_rng(2)
    asked = [random.integers(100, size=size) for size in (5, 20, 20, 20, 90, 3)]
    # Blocks that were handed out earlier must stay as they were.
    for numbers, (block, rows) in zip(asked, list(map(cache.fetch, asked)), strict=True):
        assert np.array([dense_row(block, row) for row in rows]) == approx(UNIT[numbers])


@pytest.mark.parametrize("multiply", [context_products, compiled_context_products])
def test_products_with_a_sliding_context(shards, multiply):
    random = np.random.default_rng(3)
    words, senses, common = random.integers(-1, 9, 30), random.integers(40, size=60), UNIT[:40].mean(axis=0)
    (related, commonness), others = multiply(
        shards.block(range(40)), (words, words + 1), (np.arange(0, 61, 2), senses), ((2, 7), (0.5, 0.1)), common
    )
    distances = abs(np.arange(30)[:, None] - np.arange(30))
    weights = (0.5 * (distances <= 2) + 0.1 * (distances <= 7)) * (words >= 0) * (words[:, None] != words)
    assert others == approx(weights.sum(axis=1))
    assert related == approx(((weights @ UNIT[words]).repeat(2, axis=0) * UNIT[senses]).sum(axis=1))
    assert commonness == approx(UNIT[senses] @ common)
