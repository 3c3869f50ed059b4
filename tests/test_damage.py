"""One flipped bit never changes an answer in silence."""

import random

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import wordwalk

WORDS = ["dog", "cat", "shoes", "hot", "cold", "run", "be", "food", "puppy", "quickly", "warm", "tail", "Felix"]
PAIRS = pa.table({"word1": WORDS, "word2": WORDS[1:] + WORDS[:1]})
QUERIES = {
    "walks-relatedness": "select word1, relatedness_score from relatedness_pairs('pairs')",
    "walks-similarity": "select word1, similarity_score from similarity_pairs('pairs')",
    "walks-paper": "select word1, zkl_score from zkl_pairs('pairs')",
    "neighbors-relatedness": "from neighbors('dog', k := 5)",
    "neighbors-similarity": "from synonym_candidates",
}


def flip(file, chance):
    content = bytearray(original := file.read_bytes())
    content[chance.randrange(len(content))] ^= 1 << chance.randrange(8)
    file.write_bytes(content)
    return original


def in_sql(root, query):
    with duckdb.connect(root / "walks.db", read_only=True) as connection:
        connection.execute("set variable warehouse = ?", [str(root)])
        connection.register("pairs", PAIRS)
        return sorted(connection.sql(query).fetchall())


def in_python(root, part):
    index = wordwalk.open(root)
    stage, model = part.split("-")
    if stage == "neighbors":
        return [index.neighbors(word, 5, model) for word in WORDS]
    return index.matrix(WORDS, "alpha" if model == "paper" else model).tolist()


@pytest.mark.parametrize("part", QUERIES)
def test_no_flip_in_vectors_or_neighbors_changes_an_answer_without_an_error(scratch, part):
    chance, noticed = random.Random(0), 0
    [shard] = scratch.glob(f"parts/{part}/*/*-00000.parquet")
    expected = in_sql(scratch, QUERIES[part])
    for _ in range(12):
        original = flip(shard, chance)
        with pytest.raises(wordwalk.WarehouseError, match="wordwalk build"):
            in_python(scratch, part)
        try:
            assert in_sql(scratch, QUERIES[part]) == expected
        except duckdb.Error, UnicodeDecodeError:
            noticed += 1
        shard.write_bytes(original)
    assert noticed


def test_sql_names_the_remedy_for_a_changed_weight(scratch):
    [shard] = scratch.glob("parts/walks-paper/*/vectors-00000.parquet")
    table = pq.read_table(shard)
    weights = [[weight * (1 + 2**-10) for weight in row[:1]] + row[1:] for row in table["weights"].to_pylist()]
    place = table.schema.get_field_index("weights")
    pq.write_table(table.set_column(place, "weights", pa.array(weights, table["weights"].type)), shard)
    with pytest.raises(duckdb.Error, match="wordwalk build"):
        in_sql(scratch, "select alpha_similarity('dog', 'cat')")


def test_sql_names_the_remedy_for_a_changed_entry(scratch):
    [shard] = scratch.glob("parts/walks-relatedness/*/entries-00000.parquet")
    table = pq.read_table(shard)
    pq.write_table(table.set_column(1, "entry", pa.array(table["entry"].to_numpy() | 1)), shard)
    for query in ("select relatedness('dog', 'cat')", "from vectors", "from neighbors('warm puppy')"):
        with pytest.raises(duckdb.Error, match="wordwalk build"):
            in_sql(scratch, query)


def test_sql_notices_a_flip_beside_the_shards(scratch):
    [starts] = scratch.glob("parts/walks-relatedness/*/starts.parquet")
    content = bytearray(starts.read_bytes())
    content[40] ^= 1
    starts.write_bytes(content)
    with pytest.raises(duckdb.Error, match="wordwalk build"):
        in_sql(scratch, QUERIES["walks-relatedness"])


def test_verify_finds_a_flip_in_any_file_and_a_build_mends_it(scratch, shell, mini):
    chance = random.Random(0)
    files = sorted(file for file in scratch.rglob("*") if file.is_file() and file.stat().st_size)
    assert {"manifest.json", "recipe.json", "walks.db", "part.json", "wordnet.zip"} <= {file.name for file in files}
    for file in files:
        original = flip(file, chance)
        assert file.name in shell("info", "--verify", on=scratch, status=1).stderr
        file.write_bytes(original)
    shell("info", "--verify", on=scratch)
    for pattern in ("manifest.json", "walks.db", "parts/walks-paper/*/part.json", "parts/lexicon/*/terms.parquet"):
        flip(next(scratch.glob(pattern)), chance)
    shell("build", on=scratch)
    shell("info", "--verify", on=scratch)
    assert wordwalk.open(scratch).session.store.snapshot.parts == mini.session.store.snapshot.parts


def test_python_notices_a_flip_in_the_lexicon(scratch):
    flip(next(scratch.glob("parts/lexicon/*/senses.parquet")), random.Random(0))
    with pytest.raises(wordwalk.WarehouseError, match=r"senses\.parquet.*wordwalk build"):
        wordwalk.open(scratch).senses("dog")
