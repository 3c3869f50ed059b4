import shutil

import pytest

from wordwalk import InputError
from wordwalk.lexicon.extract import extract_lexicon
from wordwalk.lexicon.source import open_wordnet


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
        extract_lexicon(open_wordnet(copy), tmp_path)


def test_a_missing_file_is_named(mini_wordnet, tmp_path):
    copy = shutil.copytree(mini_wordnet, tmp_path / "wordnet")
    (copy / "index.sense").unlink()
    with pytest.raises(InputError, match=r"lacks index\.sense.*wordnet-sense-index"):
        open_wordnet(copy)
