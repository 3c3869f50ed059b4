"""Users' text files, in every command that reads one, and running out of memory."""

import gzip
import json
import os
import struct

import duckdb
import pyarrow as pa
import pytest

import wordwalk
from test_corpus import CLAUSES, conllu
from test_text import XML
from wordwalk.build.embeddings import read_word2vec
from wordwalk.evaluation.thesaurus import read_thesaurus
from wordwalk.io.database import Database
from wordwalk.io.files import open_text, read_word_list, replacing
from wordwalk.params import load_params

ENCODINGS = ["cp1252", "utf-16", "utf-16-be", "utf-8-sig"]
RATED = "word1,word2,score\ndög,puppy,9\ndog,cät,7\ncat,goose,5\npiñata,shoe,1\n"


def read(path, content):
    path.write_bytes(content)
    with open_text(path) as text:
        return text.read()


@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf-8"])
@pytest.mark.parametrize("text", ["piñata,café\r\n", "dog,“a” – €5", "£,½\n©,®\ndog,cat\n"])
def test_text_is_read_in_each_encoding(tmp_path, text, encoding):
    assert read(tmp_path / "a.txt", text.encode(encoding)) == text
    assert read(tmp_path / "a.txt.gz", gzip.compress(text.encode(encoding))) == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("place", [65_535, 65_536, 131_071, 3_000_000])
def test_an_accent_far_into_a_file(tmp_path, encoding, place):
    text = ("dog,cat\n" * 400_000)[:place] + "é\n"
    assert read(tmp_path / "a.txt", text.encode(encoding)) == text


@pytest.mark.parametrize("lines", [1, 50_000])
@pytest.mark.parametrize("encodings", [("utf-8", "cp1252"), ("cp1252", "utf-8")])
def test_mixed_encodings_are_refused(tmp_path, encodings, lines):
    first, last = ("café\n".encode(encoding) for encoding in encodings)
    with pytest.raises(wordwalk.InputError, match=rf"line (1|{lines + 2}): .*mixes encodings"):
        read(tmp_path / "a.txt", first + b"dog,cat\n" * lines + last)


@pytest.mark.parametrize(
    "junk", [bytes(range(256)), b"\xff\xfea", "a".encode("utf-32"), b"a\n" * 99_999 + b"\0"], ids=len
)
def test_what_is_no_text_is_refused(tmp_path, junk):
    with pytest.raises(wordwalk.InputError, match="Save it as UTF-8"):
        read(tmp_path / "a.txt", junk)


@pytest.mark.parametrize(
    ("name", "text", "command"),
    [
        ("a.csv", RATED, ["pairs", "{}"]),
        ("a.csv", RATED, ["pairs", "-"]),
        ("a.csv", RATED, ["evaluate", "{}", "--json"]),
        ("a.txt", "dög,puppy,cät\n", ["evaluate", "--thesaurus", "{}"]),
        ("a.txt", "dög\ncät\n", ["export", "neighbors", "--vocabulary", "{}"]),
        ("a.txt", "The dög and the cät’s tail\n", ["score", "dog", "cat", "-m", "lin", "--ic", "{}"]),
        ("a.txt", "The dög’s tail\n", ["disambiguate"]),
        ("a.data.xml", XML.replace("The", "Thé"), ["disambiguate", "--file", "{}"]),
        ("a.data.xml", XML.replace("The", "Thé"), ["evaluate", "--wsd", "{}"]),
    ],
    ids=["pairs", "stdin", "ratings", "thesaurus", "vocabulary", "ic", "text", "xml", "wsd"],
)
def test_commands_give_one_result_in_any_encoding(shell, tmp_path, name, text, command):
    def printed(encoding):
        (tmp_path / name).write_bytes(content := text.encode(encoding))
        (tmp_path / "a.gold.key.txt").write_bytes("d0.s0.t0 dog%1:03:00::\r\n".encode(encoding))
        return shell(*(word.format(tmp_path / name) for word in command), stdin=content).stdout

    assert printed("cp1252") == printed("utf-16") == printed("utf-8") != ""


def test_settings_and_counts_in_utf_16(mini, sql, tmp_path):
    (tmp_path / "params.yaml").write_text("vocabulary: [café]\n", "utf-16")
    assert load_params(tmp_path / "params.yaml").vocabulary == ["café"]
    synsets = sql(mini, "select byte_offset, pos, name from synsets where pos in ('n', 'v')")
    roots = ("entity.n.01", "move.v.01", "be.v.01")
    lines = [f"{offset}{pos} {'100 ROOT' if name in roots else 25}" for offset, pos, name in synsets]
    (tmp_path / "ic.dat").write_text("\r".join(["wnver::x", *lines]), "utf-16")
    assert mini.score("dog", "cat", "res", ic=str(tmp_path / "ic.dat")) == pytest.approx(1.386294361)


@pytest.mark.parametrize(("name", "encoding"), [("a.txt", "cp1252"), ("a.txt.gz", "utf-16"), ("a.conllu", "utf-16")])
def test_a_corpus_in_any_encoding(shell, scratch, tmp_path, name, encoding):
    text = conllu([*CLAUSES, ("piñata", "purr")]) if "conllu" in name else "piñata purr\r\ncat purr\r\n"
    (tmp_path / name).write_bytes((gzip.compress if ".gz" in name else bytes)(text.encode(encoding)))
    shell("corpus", "add", "c", tmp_path / name, on=scratch)
    assert wordwalk.open(scratch).score("pinata", "cat", "window") > 0


@pytest.mark.parametrize(
    "text",
    [
        "hot dog,120\ncat,50\nmp3\t7\n",
        'Word;Count\r\n"hot dog";"1,200"\r\ncat;50\r\nmp3;7\r\n',
        "1,hot dog\n2,cat\n3,mp3\n",
        "hot dog 120\ncat 50\nmp3 7\n",
        "    120 hot dog\n     50 cat\n      7 mp3\n",
        "hot dog, cat, mp3",
        "# pets\nhot dog,\n\ncat\nmp3,7\n",
    ],
)
def test_a_vocabulary_with_counts(tmp_path, text):
    (tmp_path / "words.txt").write_text(text)
    assert read_word_list(tmp_path / "words.txt") == ["hot dog", "cat", "mp3"]


def test_what_a_vocabulary_skips_is_counted(shell, tmp_path):
    (words := tmp_path / "words.txt").write_text(text := "dog,pet\ncatch 22\n1\ncat%1:03:00::\n")
    assert read_word_list(words) == ["dog", "catch 22", "1", "cat%1:03:00::"]
    notes = shell("export", "neighbors", "--vocabulary", words).stderr
    assert "Left out 1 cells" in notes and "Left out 2 of 4 words" in notes
    for kind in ("neighbors", "synonyms"):
        assert "would lose" in shell("export", kind, "--vocabulary", words, "-o", words, status=2).stderr
    assert words.read_text() == text


@pytest.mark.parametrize(
    "text",
    [
        "dog\tpuppy, hot dog\n",
        "dog: puppy; hot dog\n",
        "dog => dog, puppy, hot dog\n",
        'word,synonyms\ndog,"puppy, hot dog"\n',
        "dog|puppy\ndog,hot dog\n",
        "dog puppy hot_dog\n",
    ],
)
def test_a_thesaurus_with_any_separators(mini, tmp_path, text):
    (tmp_path / "gold.txt").write_text(text)
    assert read_thesaurus(mini.session, str(tmp_path / "gold.txt")) == {"dog": {"puppy", "hot dog"}}


@pytest.mark.parametrize(
    "xml",
    [
        XML.replace("<corpus ", '<corpus xmlns="urn:example" '),
        XML.replace("<corpus ", f"<!-- {'licence ' * 500} -->\n<corpus "),
        XML.replace("<text ", "<part><text ").replace("</text>", "</text></part>"),
        XML.replace("<instance ", "<np><instance ").replace("</instance>", "</instance></np>"),
    ],
    ids=["namespace", "comment", "parts", "phrases"],
)
def test_unified_xml_in_other_dress(shell, xml):
    result = shell("disambiguate", stdin=xml)
    assert result.stdout == "d0.s0.t0 dog%1:03:00::\nd0.s0.t1 chase%2:03:00::\nd0.s0.t3 cat%1:03:00::\n"


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (
            '<corpus><lexelt item="dog.n"><instance id="1">a <head>dog</head> & cat</instance></lexelt></corpus>',
            "lexelt",
        ),
        ("<article><p>The dog ran.</p></article>", "<article> has no <instance>"),
        (XML.replace("sentence", "s"), "outside"),
    ],
    ids=["lexelt", "prose", "loose"],
)
def test_other_xml_is_refused_by_name(shell, xml, message):
    assert message in shell("disambiguate", stdin=xml, status=1).stderr
    assert json.loads(shell("disambiguate", "<b>A</b> dog", "--json").stdout)[-1]["lemma"] == "dog"


VECTORS = {"new york": [0.5, 1.0], "café": [2.0, -3.0], "catch 22": [4.0, 5.0], "1": [6.0, 7.0]}
LINES = "  8 9\n" + "".join(f"{word} {x} {y} \n" for word, (x, y) in VECTORS.items())


@pytest.mark.parametrize(
    "content", [LINES.encode(), f"5 2\n{LINES}".encode(), f"5 2\n{LINES}".encode("utf-16")], ids=len
)
def test_text_vectors_of_spaces_and_phrases(tmp_path, content):
    (tmp_path / "a.vec").write_bytes(content)
    words, vectors = read_word2vec(tmp_path / "a.vec")
    assert dict(zip(words, vectors.tolist(), strict=True)) == VECTORS


@pytest.mark.parametrize("line", ["dog 1.0\n", "dog 1.0 2.0 3.0\n", "5 1.0\n"])
def test_a_vector_of_another_length_is_refused(tmp_path, line):
    (tmp_path / "a.vec").write_text(LINES + line)
    with pytest.raises(wordwalk.InputError, match="vector 5"):
        read_word2vec(tmp_path / "a.vec")


@pytest.mark.parametrize("numbers", [(1, 2), (0.1, -0.3)])
def test_binary_vectors_under_any_name(tmp_path, numbers):
    row = struct.pack("<2f", *numbers)
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"2 2\ndog " + row + b"\ncat " + row + b"\n"))
    words, vectors = read_word2vec(tmp_path / "a.gz")
    assert (words, vectors.tobytes()) == (["dog", "cat"], row * 2)


def test_only_a_file_open_for_writing_is_synced(tmp_path, monkeypatch):
    # Writing nothing fails on a file that is open for reading, as syncing does on Windows.
    monkeypatch.setattr(os, "fsync", lambda descriptor: os.write(descriptor, b""))
    with replacing(tmp_path / "a.txt") as draft:
        draft.write_text("whole")
    assert (tmp_path / "a.txt").read_text() == "whole"


def test_a_query_past_its_memory_names_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDWALK_MEMORY", "20MB")
    database, query = Database({}), "select list(range::varchar) from range(10000000)"
    for call in (database.execute, database.rows, database.arrow, lambda query: database.save(query, tmp_path / "a")):
        with pytest.raises(wordwalk.WarehouseError, match="Allow more, as by WORDWALK_MEMORY"):
            call(query)
    database.execute("set max_temp_directory_size = '1MB'")
    with pytest.raises(wordwalk.WarehouseError, match="Free some disk space"):
        database.execute("create table spilled as select md5(range::varchar) from range(10000000)")
    monkeypatch.setenv("WORDWALK_MEMORY", "plenty")
    with pytest.raises(wordwalk.UsageError, match="such as 8GB"):
        Database({})


@pytest.mark.parametrize("error", [MemoryError, pa.ArrowMemoryError, duckdb.OutOfMemoryException])
def test_a_machine_out_of_memory_gives_a_message(shell, monkeypatch, error):
    def fail(*arguments, **keywords):
        raise error("Allocation failure")

    monkeypatch.setattr(Database, "_cursor", fail)
    assert "ran out of memory. Close" in shell("export", "neighbors", status=1).stderr
    monkeypatch.setattr(wordwalk.Index, "score_details", lambda *_, **__: bytearray(2**60))
    assert "ran out of memory. Close" in shell("score", "dog", "cat", status=1).stderr
