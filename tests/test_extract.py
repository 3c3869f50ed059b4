import shutil

import pyarrow.parquet as pq
import pytest

from wordwalk import InputError
from wordwalk.build import wordnets
from wordwalk.build.princeton import extract_princeton
from wordwalk.build.wordnets import open_wordnet


def test_senses_have_their_numbers_keys_and_counts(mini, sql):
    query = """
        select senses.pos, sense_number, sense_key, count, name
        from senses join synsets using (synset) where lemma = 'dog' order by all
    """
    assert sql(mini, query) == [
        ("n", 1, "dog%1:03:00::", 42, "dog.n.01"),
        ("n", 2, "dog%1:03:01::", 0, "frank.n.01"),
        ("v", 1, "dog%2:03:00::", 2, "chase.v.01"),
    ]


def test_gloss_words_are_lemmatised_in_their_passage(mini, sql):
    query = """
        select passage, text, nodes.name
        from gloss_words join synsets using (synset) join nodes on node = word
        where synsets.name = 'dog.n.01' order by passage, position
    """
    assert sql(mini, query) == [
        (0, "animal", "animal#n"),
        (0, "chases", "chase#v"),
        (0, "cats", "cat#n"),
        (1, "dog", "dog#n"),
        (1, "ran", "run#v"),
    ]


def test_real_wordnet_has_its_published_size(real, sql):
    assert dict(sql(real, "select kind, count(*) from nodes group by kind")) == {
        "synset": 117_659,
        "word": 155_287,
        "token": 147_306,
    }
    assert sql(real, "select count(*) from senses") == [(206_941,)]
    assert sql(real, "select count from senses where sense_key = 'several%5:00:00:some:00'") == [(112,)]


def test_a_zip_reads_like_its_folder(mini_wordnet, tmp_path):
    archive = shutil.make_archive(tmp_path / "wordnet", "zip", mini_wordnet.parent, mini_wordnet.name)
    assert open_wordnet(tmp_path / archive).checksum == open_wordnet(mini_wordnet).checksum


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("data.noun", "| a living entity", "", "data.noun, line 3: the synset is cut short"),
        ("data.noun", "n 01 cat", "n zz cat", "data.noun, line 5"),
        ("data.verb", "@ 00000041", "@ 00000007", "data.verb, line 3: a @ pointer leads to no synset"),
        ("index.noun", "cat n 1", "cat n 2", "index.noun, line 3: 2 synsets are announced"),
        ("index.sense", "cat%1", "cot%1", "index.sense lacks sense 1 of cat"),
        ("noun.exc", " goose", "", "noun.exc, line 1"),
    ],
)
def test_a_malformed_file_is_named_with_its_line(mini_wordnet, tmp_path, file, old, new, message):
    copy = shutil.copytree(mini_wordnet, tmp_path / "wordnet")
    assert old in (copy / file).read_text()
    (copy / file).write_text((copy / file).read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=f"{message}.*--wordnet"):
        extract_princeton(open_wordnet(copy), tmp_path)


def test_a_missing_file_is_named(mini_wordnet, tmp_path):
    copy = shutil.copytree(mini_wordnet, tmp_path / "wordnet")
    (copy / "index.sense").unlink()
    with pytest.raises(InputError, match=r"lacks index\.sense.*wordnet-sense-index"):
        open_wordnet(copy)


@pytest.mark.parametrize("lender", ["cntlist", "cntlist.rev", "installed"])
def test_a_wordnet_without_counts_gets_them_by_sense_key(mini_wordnet, tmp_path, monkeypatch, lender):
    copy = shutil.copytree(mini_wordnet, tmp_path / "wordnet")
    keys = [line.split() for line in (copy / "index.sense").read_text().splitlines()]
    (copy / "index.sense").write_text("".join(f"{key} {offset} {number} 0\n" for key, offset, number, _ in keys))
    monkeypatch.setattr(wordnets, "find_wordnet", lambda: mini_wordnet if lender == "installed" else copy)
    if lender != "installed":
        with pytest.raises(InputError, match=r"no frequencies.*cntlist\.rev"):
            open_wordnet(copy)
        line = "{3} {0} {2}\n" if lender == "cntlist" else "{0} {2} {3}\n"
        (copy / lender).write_text("".join(line.format(*fields) for fields in keys))
    extract_princeton(open_wordnet(copy), tmp_path)
    senses = pq.read_table(tmp_path / "senses.parquet").to_pylist()
    assert {sense["sense_key"]: sense["count"] for sense in senses} == {key: int(count) for key, _, _, count in keys}


def test_inverse_pointers_are_read_and_unknown_ones_counted(mini_wordnet, tmp_path, capsys):
    copy = shutil.copytree(mini_wordnet, tmp_path / "wordnet")
    verbs = (copy / "data.verb").read_text()
    (copy / "data.verb").write_text(verbs.replace(" @ ", " *^ ", 1).replace(" @ ", " >^ ", 1).replace(" ~ ", " ?x "))
    assert extract_princeton(open_wordnet(copy), tmp_path)["skipped_links"] == {"?x": 2}
    assert "2 of ?x" in capsys.readouterr().err
    relations = set(pq.read_table(tmp_path / "relations.parquet")["relation"].to_pylist())
    assert {"entailment", "entailed_by", "cause", "caused_by"} <= relations


def test_synsets_have_a_language_and_in_3_0_an_interlingual_id(real, mini, sql):
    query = "select name, language, ili from synsets where name in ('able.a.01', 'entity.n.01', 'dog.n.01') order by 1"
    assert sql(real, query) == [
        ("able.a.01", "en", "i1"),
        ("dog.n.01", "en", "i46360"),
        ("entity.n.01", "en", "i35545"),
    ]
    assert sql(mini, query) == [("dog.n.01", "en", None), ("entity.n.01", "en", None)]
