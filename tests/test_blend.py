import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from gensim.models import KeyedVectors
from pytest import approx

import wordwalk
from wordwalk.build.recipe import Request
from wordwalk.build.run import build
from wordwalk.build.user_data import DEFAULT_EMBEDDING

WORDS = ["dog", "cat", "Hot_dog", "shoe", "doggo", "run", "food", "move"]


def with_embedding(root, source):
    return wordwalk.open(build(root, Request(embedding=str(source))).root)


@pytest.fixture(params=["vectors.txt", "vectors.bin.gz"])
def blended(request, scratch, tmp_path):
    vectors = KeyedVectors(12)
    numbers = np.random.default_rng(0).standard_normal((len(WORDS), 12))
    numbers[WORDS.index("doggo")] = numbers[0] + 0.2 * numbers[4]
    vectors.add_vectors(WORDS, numbers)
    vectors.save_word2vec_format(str(tmp_path / request.param), binary="bin" in request.param)
    return with_embedding(scratch, tmp_path / request.param)


def test_each_pair_is_answered_by_the_sources_that_have_it(blended, sql, shell):
    stored = {word: np.array(vector) for word, vector in sql(blended, "from embeddings")}

    def embedded(a, b):
        return max(0.12 + 0.88 * stored[a] @ stored[b] / np.linalg.norm(stored[a]) / np.linalg.norm(stored[b]), 0)

    expected = {
        ("Dogs", "hot dog"): (
            0.55 * blended.score("dog", "hot dog") ** 0.5 + 0.45 * embedded("dog", "hot dog"),
            "wordnet+embedding",
        ),
        ("dog", "puppy"): (blended.score("dog", "puppy") ** 0.5, "wordnet"),
        ("dog", "doggo"): (embedded("dog", "doggo"), "embedding"),
        ("doggo", "puppy"): (None, None),
        ("doggo", "doggo"): (1, "embedding"),
    }
    assert embedded("dog", "doggo") > 0.8
    for (pair, (score, source)), row in zip(
        expected.items(), blended.score_pairs(list(expected), "blend").to_pylist(), strict=True
    ):
        assert (row["score"], row["source"], row["reason"] is None) == (approx(score), source, score is not None)
        query = "with t as (select ? as word1, ? as word2) select blend_score, blend_source from blend_pairs('t')"
        assert sql(blended, query, *pair) == [(approx(score), source)]
    assert (
        json.loads(shell("score", "dog", "doggo", "-m", "blend", "--json", on=blended.path).stdout)["source"]
        == "embedding"
    )
    assert (
        "blend_score,blend_source,reason" in shell("pairs", "-", "-m", "blend", on=blended.path, stdin="dog,cat").stdout
    )


def test_a_corpus_can_be_the_embedding(shell, scratch, tmp_path, mini_wordnet):
    (tmp_path / "c.txt").write_text("doggo barks loudly\npupper barks loudly\nsandal has straps\nclog has straps\n")
    shell("corpus", "add", "c", tmp_path / "c.txt", on=scratch)
    shell("build", "--model", "blend", "--embedding", "c", "--wordnet", mini_wordnet, on=scratch)
    index = wordwalk.open(scratch)
    assert index.score("doggo", "pupper", "blend") > index.score("doggo", "sandal", "blend")


def test_a_bad_vector_file_is_named(scratch, tmp_path):
    (tmp_path / "vectors.txt").write_text("2 2\ndog 1 2\ncat 1\n")
    with pytest.raises(wordwalk.InputError, match="vector 2"):
        with_embedding(scratch, tmp_path / "vectors.txt")


def test_a_hub_model_scores_words_outside_wordnet(real, sql, tmp_path):
    root = shutil.copytree(real.path, tmp_path / "warehouse")
    index = with_embedding(root, DEFAULT_EMBEDDING)
    assert index.score("smartphone", "laptop", "blend") > index.score("smartphone", "carrot", "blend") + 0.1
    assert sql(index, "select blend('laptops', 'carrot'), blend('smartphone', 'laptop')") == [
        (approx(index.score("laptop", "carrot", "blend")), None)
    ]
    program = "import sys, wordwalk; wordwalk.open(sys.argv[1]).score('laptop', 'carrot', 'blend'); print(*sys.modules)"
    assert "onnxruntime" not in subprocess.check_output([sys.executable, "-c", program, root], text=True).split()
