import json
import shutil
from dataclasses import replace

import duckdb
import pytest

import wordwalk
from wordwalk.build import stages, walks
from wordwalk.build.recipe import Request
from wordwalk.build.run import build
from wordwalk.params import DEFAULT_PARAMS, load_params


def with_beta(beta, wordnet=None):
    """A request for `paper` with another β."""
    params = load_params()
    model = params.models["paper"]
    models = {"paper": replace(model, walk=replace(model.walk, beta=beta))}
    return Request(params=replace(params, models=models), wordnet=wordnet)


@pytest.fixture
def interrupted(monkeypatch, scratch):
    """A warehouse whose rebuild with another β stopped just after its shards were written."""
    write_shards = walks.write_shards

    def write_and_stop(*arguments):
        write_shards(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(walks, "write_shards", write_and_stop)
        build(scratch, with_beta(0.3))
    return scratch


def test_the_last_good_index_answers_after_an_interrupted_build(interrupted, mini):
    assert wordwalk.open(interrupted).score("dog", "cat", "alpha") == mini.score("dog", "cat", "alpha")


def test_a_build_resumes_from_its_shards(interrupted, mini, monkeypatch):
    monkeypatch.setattr(walks, "walk_shard", None)
    build(interrupted, with_beta(0.3))
    assert wordwalk.open(interrupted).score("dog", "cat", "alpha") < mini.score("dog", "cat", "alpha")
    assert len(list(interrupted.glob("parts/walks-paper/*"))) == 1


def test_a_changed_parameter_reuses_no_shard(interrupted, mini_wordnet, tmp_path):
    resumed, fresh = (build(root, with_beta(0.5, mini_wordnet)) for root in (interrupted, tmp_path / "fresh"))
    assert resumed.parts["walks-paper"] == fresh.parts["walks-paper"]


def test_an_unfinished_first_build_is_no_index(interrupted, shell):
    (interrupted / "manifest.json").unlink()
    assert "wordwalk build" in shell("score", "dog", "cat", on=interrupted, status=1).stderr


def test_the_manifest_and_info_say_what_was_built(mini, shell, sql):
    info = json.loads(shell("info", "--json").stdout)
    assert info["models"]["paper"]["walk"]["beta"] == 0.1
    assert sql(mini, "select format_version, wordnet_version, wordnet_checksum from manifest") == [
        (2, "WordNet 0.1", info["wordnet"]["checksum"])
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
        *(
            ("  paper_nouns:", f"  {name}:", "view or macro has that name")
            for name in ("senses", "wup", "alpha_similarity", "relatedness_pairs", "wup_scores", "round", "all")
        ),
        ("  paper_nouns:", "  no:", "in quotes"),
        ("vocabulary: null", "vocabulary: [[dog]]", "a list of words"),
        ("models:", "models: [", "not valid YAML"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, old, new, message):
    (tmp_path / "params.yaml").write_text(DEFAULT_PARAMS.read_text().replace(old, new))
    with pytest.raises(wordwalk.InputError, match=message):
        wordwalk.Index.build(tmp_path / "warehouse", params=tmp_path / "params.yaml")


def test_a_vocabulary_in_yaml_is_read_as_typed(tmp_path):
    (tmp_path / "params.yaml").write_text("vocabulary: [no, on, 007, null, 1.50, 1e3, 2001-01-01]")
    typed = ["007", "1.50", "1e3", "2001-01-01", "no", "null", "on"]
    assert load_params(tmp_path / "params.yaml").vocabulary == typed


@pytest.mark.parametrize(
    ("file", "stage"),
    [
        ("build/corpus.py", "corpus"),
        ("embedding/encoder.py", "embeddings"),
        ("build/embeddings.py", "embeddings"),
        *(("sql/english/term_key.sql", stage) for stage in ("corpus", "embeddings", "walks", "taxonomy", "glosses")),
    ],
)
def test_editing_or_moving_a_stages_code_is_noticed(tmp_path, monkeypatch, file, stage):
    shutil.copytree(stages.PACKAGE, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(stages.SQL_FOLDER, tmp_path / "sql", dirs_exist_ok=True)
    monkeypatch.setattr(stages, "PACKAGE", tmp_path)
    monkeypatch.setattr(stages, "SQL_FOLDER", tmp_path / "sql")
    before = stages.STAGES[stage].code_digest()
    (tmp_path / file).write_text("-- edited")
    assert stages.STAGES[stage].code_digest() != before
    moved = tmp_path / (file if file.endswith(".py") else "sql/english")
    moved.rename(tmp_path / "elsewhere")
    with pytest.raises(wordwalk.WarehouseError, match=f"lacks {moved}"):
        stages.STAGES[stage].code_digest()


def test_a_first_build_answers_before_its_walks_are_stored(tmp_path, mini_wordnet, mini, shell, sql, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("wordwalk.build.walks.walk_shard", lambda *_: 1 / 0)
        build(tmp_path, Request(wordnet=mini_wordnet))
    index, pairs = wordwalk.open(tmp_path), [("dog", "cat"), ("warm puppy", "dog#n#1"), ("shoes", "food")]
    assert index.score("dog", "cat", "wup") == mini.score("dog", "cat", "wup")
    early = [index.score(*pair) for pair in pairs]
    assert early == pytest.approx([mini.score(*pair) for pair in pairs], abs=0.01)
    assert index.score_pairs(pairs)["score"].to_pylist() == pytest.approx(early)
    assert index.explain("dog", "cat").shared[0].name == mini.explain("dog", "cat").shared[0].name
    assert sql(index, "with t as (select 'dog' word1, 'cat' word2) from relatedness_pairs('t')") == [
        ("dog", "cat", None, "the walks of relatedness are not stored yet", None)
    ]
    with pytest.raises(duckdb.Error, match="not stored yet"):
        sql(index, "from neighbors('dog')")
    for command in (["neighbors", "dog"], ["expand", "hot dog"], ["export", "vectors", "-o", tmp_path / "out.npz"]):
        assert "not stored yet" in shell(*command, on=tmp_path, status=1).stderr
    shell("build", on=tmp_path)
    assert wordwalk.open(tmp_path).session.store.snapshot.parts == mini.session.store.snapshot.parts
