import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import wordwalk
from conftest import linked_copy
from wordwalk.build.recipe import Request
from wordwalk.build.run import build
from wordwalk.build.user_data import DEFAULT_MODELS
from wordwalk.warehouse.snapshot import Snapshot, sealed

WORDS = ["dog", "cat", "Hot_dog", "shoe", "doggo", "run", "food", "move"]


def with_embedding(root, source):
    return wordwalk.open(build(root, Request(embedding=str(source))).root)


@pytest.fixture
def blended(request, scratch, tmp_path, gensim):
    vectors = gensim.KeyedVectors(12)
    numbers = np.random.default_rng(0).standard_normal((len(WORDS), 12))
    numbers[WORDS.index("doggo")] = numbers[0] + 0.2 * numbers[4]
    vectors.add_vectors(WORDS, numbers)
    file = tmp_path / getattr(request, "param", "vectors.txt")
    vectors.save_word2vec_format(str(file), binary="bin" in file.name)
    return with_embedding(scratch, file)


@pytest.mark.parametrize("blended", ["vectors.txt", "vectors.bin.gz"], indirect=True)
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


def test_the_model_may_be_similarity(blended, sql, shell):
    embedded = (blended.score("dog", "cat", "blend") - 0.55 * blended.score("dog", "cat") ** 0.5) / 0.45
    score = approx(0.65 * blended.score("dog", "cat", "similarity") ** 0.5 + 0.35 * embedded)
    assert float(shell("score", "dog", "cat", "-m", "blend", "--model", "similarity", on=blended.path).stdout) == score
    assert sql(blended, "select blend('dog', 'cat', model := 'similarity')") == [(score,)]
    assert (
        "relatedness, similarity"
        in shell("score", "a", "b", "-m", "blend", "--model", "paper", on=blended.path, status=2).stderr
    )


@pytest.mark.parametrize("model", ["relatedness", "similarity"])
def test_neighbors_and_matrices_have_the_scores_of_pairs(blended, sql, model):
    terms = ["dog", "doggo", "puppy", "warm dog", "shoes"]
    pairs = blended.score_pairs([(a, b) for a in terms for b in terms], "blend", model=model)["score"].to_numpy()
    assert blended.matrix(terms, "blend", model=model).ravel() == approx(pairs, abs=2e-9, nan_ok=True)
    for near, rank in [("dog", "familiar"), ("dog", "score"), ("doggo", "familiar"), (["cat", "shoe"], "familiar")]:
        found = blended.neighbors(near, 4, "blend", rank=rank, model=model)
        query = f"from neighbors({near!r}, 4, 'blend', rank := '{rank}', model := '{model}')"
        assert sql(blended, query) == [(word, approx(score), antonym) for word, score, antonym in found] != []
        if isinstance(near, str):
            assert [score for _, score, _ in found] == approx(
                [blended.score(near, word, "blend", model=model) for word, *_ in found]
            )


def test_neighbors_are_exported_as_they_are_listed(blended):
    exported = blended.all_neighbors(3, "blend", vocabulary=["dog"]).read_all()
    assert exported["neighbor"].to_pylist() == [word for word, *_ in blended.neighbors("dog", 3, "blend")]


def test_disambiguation_needs_a_model(blended, shell):
    assert "--embedding MODEL" in shell("disambiguate", "a dog", "-m", "blend", on=blended.path, status=1).stderr
    assert "relatedness or blend" in shell("disambiguate", "a dog", "-m", "wup", on=blended.path, status=2).stderr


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


@pytest.fixture(scope="module")
def modelled(real_blend, tmp_path_factory):
    """With a few French words and an own term."""
    folder = tmp_path_factory.mktemp("modelled")
    index = wordwalk.open(linked_copy(real_blend, folder / "warehouse"))
    (folder / "fr.tab").write_text("i46360\tlemma\tchien\ni46593\tlemma\tchat\ni52613\tlemma\ttasse\n")
    index.add_language("fr", [folder / "fr.tab"])
    (folder / "own.csv").write_text(
        "term,relation,target\nglorp,defined as,a machine that washes dirty dishes in a kitchen\n"
    )
    index.add_terms("own", folder / "own.csv")
    return index


def test_a_model_scores_words_outside_wordnet(modelled, sql):
    assert modelled.score("smartphone", "laptop", "blend") > modelled.score("smartphone", "carrot", "blend") + 0.1
    assert sql(modelled, "select blend('laptops', 'carrot'), blend('smartphone', 'laptop')") == [
        (approx(modelled.score("laptop", "carrot", "blend")), None)
    ]
    assert "phone" in [word for word, *_ in modelled.neighbors("smartphone", 3, "blend")]
    asking = "index = wordwalk.open(sys.argv[1]); index.score('laptop', 'carrot', 'blend')"
    program = f"import sys, wordwalk; {asking}; print(*sys.modules)"
    assert (
        "onnxruntime" not in subprocess.check_output([sys.executable, "-c", program, modelled.path], text=True).split()
    )


def test_a_multilingual_model_covers_what_the_wordnets_lack(modelled, sql):
    pairs = [
        ("chien@fr", "wolf"),
        ("loup@fr", "wolf"),
        ("loup@fr", "sofa"),
        ("Zahnarzt@de", "dentist"),
        ("Zahnarzt@de", "sofa"),
    ]
    scored = modelled.score_pairs(pairs, "blend").to_pydict()
    assert scored["source"] == ["wordnet+embedding", *["embedding"] * 4]
    assert min(scored["score"][1], scored["score"][3]) > max(scored["score"][2], scored["score"][4]) + 0.2
    assert modelled.neighbors("chiot@fr", 1, "blend")[0].word == "chien"
    # English has a `chat` too, whose stored vector is not the French word's.
    assert modelled.score("chat@fr", "cat", "blend") > modelled.score("chat", "cat", "blend") + 0.2
    assert sql(modelled, "select blend('chien@fr', 'wolf')") == [(None,)]


def test_a_description_finds_its_word_by_the_definitions(modelled):
    for text, word in [
        ("someone who looks after your teeth", "dentist"),
        ("a drink that is not tea, made from roasted beans", "coffee"),
        ("an appliance for cleaning plates and dishes", "glorp"),
    ]:
        found = {neighbor.word: neighbor.score for neighbor in modelled.neighbors(text, 5, "blend")}
        assert found[word] == approx(modelled.score(text, word, "blend"))
    with pytest.raises(wordwalk.UnknownWord, match="negation"):
        modelled.score("without sugar", "sugar", "blend")


def test_a_word_in_its_sentence_finds_its_sense(modelled, shell, monkeypatch):
    text = "The mouse ate the cheese. Click the left mouse button! I put my savings in the bank. A glorp hums."
    senses = [(word.text, word.synset) for word in modelled.disambiguate(text, "blend")]
    assert ("mouse", "mouse.n.01") in senses and ("bank", "depository_financial_institution.n.01") in senses
    assert [text for text, _ in senses] == [word.text for word in modelled.disambiguate(text)]
    monkeypatch.setattr("wordwalk.text.in_context._PASSAGES_AT_ONCE", 1)
    rows = json.loads(shell("disambiguate", text, "-m", "blend", "--json", on=modelled.path).stdout)
    assert [(row["text"], row["synset"]) for row in rows] == senses
    tokens = [
        ("Move", "VB"),
        ("the", "DT"),
        ("mouse", "NN"),
        ("and", "CC"),
        ("click", "VB"),
        ("the", "DT"),
        ("cursor", "NN"),
    ]
    assert modelled.disambiguate(tokens, "blend")[1].synset == "mouse.n.04"
    assert modelled.disambiguate("", "blend") == modelled.disambiguate("of the ... !", "blend") == []


def test_dense_vectors_of_blend_have_own_terms_and_languages(modelled, tmp_path, gensim):
    modelled.export_vectors(tmp_path / "blend.bin", "blend", dimensions=64)
    vectors = gensim.KeyedVectors.load_word2vec_format(str(tmp_path / "blend.bin"), binary=True)
    assert vectors.most_similar_to_given("chien@fr", ["dog", "carrot", "glorp"]) == "dog"
    assert vectors.most_similar_to_given("glorp", ["dog", "kitchen", "king"]) == "kitchen"
    rows = modelled.vectors(["smartphone", "phone", "carrot"], "blend", dimensions=64)
    assert rows[0] @ rows[1] > rows[0] @ rows[2]


def test_an_embedding_that_records_no_settings_is_mean_pooled_as_it_was(scratch):
    index = with_embedding(scratch, DEFAULT_MODELS[0])
    snapshot = Snapshot.read(scratch)
    part = snapshot.parts["embeddings"]
    facts = {name: part.facts[name] for name in ("model", "words", "dimensions")} | {
        "revision": part.facts["models"][0]["revision"]
    }
    score = index.score("kitten", "cat", "blend")
    parts = snapshot.parts | {"embeddings": replace(part, facts=facts)}
    (scratch / "manifest.json").write_bytes(sealed(replace(snapshot, parts=parts).manifest()))
    earlier = wordwalk.open(scratch)
    assert earlier.score("kitten", "cat", "blend") == approx(score, abs=1e-4)
    assert earlier.neighbors("a young and furry animal", 1, "blend")
    # An English model does not take a foreign word for an English one.
    assert earlier.score_pairs([("chat@fr", "cat")], "blend")["reason"].to_pylist() == ["no language fr is added"]
