import json
from dataclasses import replace

import pytest

import wordwalk
from wordwalk.build import build
from wordwalk.params import DEFAULT_PARAMS, load_params
from wordwalk.walk import shards


def with_beta(params, beta):
    model = params.models["paper"]
    return replace(params, models={"paper": replace(model, walk=replace(model.walk, beta=beta))})


@pytest.fixture
def interrupted(monkeypatch, scratch, mini_params):
    """A warehouse whose rebuild with another β stopped just after its shards were written."""
    write_shards = shards.write_shards

    def write_and_stop(*arguments):
        write_shards(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(shards, "write_shards", write_and_stop)
        build(scratch, with_beta(mini_params, 0.3))
    return scratch


def test_the_last_good_index_answers_after_an_interrupted_build(interrupted, mini):
    assert wordwalk.open(interrupted).score("dog", "cat", "alpha") == mini.score("dog", "cat", "alpha")


def test_a_build_resumes_from_its_shards(interrupted, mini, mini_params, monkeypatch):
    monkeypatch.setattr(shards, "walk_shard", None)
    build(interrupted, with_beta(mini_params, 0.3))
    assert wordwalk.open(interrupted).score("dog", "cat", "alpha") < mini.score("dog", "cat", "alpha")
    assert len(list(interrupted.glob("parts/walks-paper/*"))) == 1


def test_a_changed_parameter_reuses_no_shard(interrupted, mini_params, tmp_path):
    resumed, fresh = (build(root, with_beta(mini_params, 0.5)) for root in (interrupted, tmp_path / "fresh"))
    assert resumed.parts["walks-paper"] == fresh.parts["walks-paper"]


def test_an_unfinished_first_build_is_no_index(interrupted, shell):
    (interrupted / "manifest.json").unlink()
    assert "wordwalk build" in shell("score", "dog", "cat", on=interrupted, status=1).stderr


def test_the_manifest_and_info_say_what_was_built(mini, shell, sql):
    info = json.loads(shell("info", "--json").stdout)
    assert info["models"]["paper"]["walk"]["beta"] == 0.1
    assert sql(mini, "select format_version, wordnet_version, wordnet_checksum from manifest") == [
        (1, "WordNet 0.1", info["wordnet"]["checksum"])
    ]


def test_views_and_macros_carry_comments(mini, sql):
    query = """
        select view_name, comment from duckdb_views() where not internal
        union all select function_name, comment from duckdb_functions() where not internal
    """
    comments = dict(sql(mini, query))
    assert {"transitions", "alpha_similarity", "alpha_pairs"} <= comments.keys()
    assert all(comments.values())


def test_a_vocabulary_file_limits_the_walks(shell, mini_wordnet, tmp_path):
    (tmp_path / "words.txt").write_bytes(b"\xef\xbb\xbfDogs\r\n\r\nhot dog\r\n")
    root = tmp_path / "warehouse"
    shell(
        "build",
        "--model",
        "paper",
        "--wordnet",
        mini_wordnet,
        "--vocabulary",
        tmp_path / "words.txt",
        on=root,
    )
    assert float(shell("score", "dog#v", "hot_dog", "-m", "cosine", on=root).stdout) > 0
    assert "not indexed: cat" in shell("score", "dog", "cat", "-m", "cosine", on=root, status=1).stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("beta: 0.1\n", "beta: 2\n", "models.paper.walk.beta must be from"),
        ("pseudo_count: 0.1", "pseudocount: 0.1", "models.paper.graph must be made of"),
        ("parts_of_speech: [n]", "parts_of_speech: [noun]", "a list drawn from"),
        ("  paper_nouns:", "  Paper Nouns:", "lower-case"),
        ("  paper_nouns:", "  senses:", "a view or macro has that name"),
        ("models:", "models: [", "not valid YAML"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, old, new, message):
    (tmp_path / "params.yaml").write_text(DEFAULT_PARAMS.read_text().replace(old, new))
    with pytest.raises(wordwalk.InputError, match=message):
        load_params(tmp_path / "params.yaml")
