"""`wordwalk pairs`, on files as people save them."""

import csv
import io
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest


def rows_of(text, separator=","):
    return list(csv.reader(io.StringIO(text), delimiter=separator))


@pytest.mark.parametrize(
    "text",
    [
        "word1,word2\ndog,cat\nhot dog,food\n",
        "\ufeffword1;word2\r\ndog;cat\r\nhot dog;food\r\n",
        "Word 1\tWord 2\ndog\tcat\nhot dog\tfood",
        "Pairs to check, by Friday\n\nword1,word2\n\ndog,cat\n,\nhot dog,food\n",
        'sep=|\n"word1"|"word2"\n"dog"|"cat"\n"hot dog"|"food"\n',
        ",word1,word2,\n,dog,cat,\n,hot dog,food,\n",
        "query,product\ndog,cat\nhot dog,food\n",
        "dog,cat\nhot dog,food\n",
        "My pairs\ndog,cat\nhot dog,food\n",
    ],
)
def test_every_way_of_saving_gives_the_same_rows(shell, mini, text):
    header, *rows = rows_of(shell("pairs", "-", stdin=text.encode()).stdout)
    assert header[2:] == ["relatedness_score", "reason", "note"]
    assert [row[:4] for row in rows] == [
        [a, b, str(mini.score(a, b)), ""] for a, b in [("dog", "cat"), ("hot dog", "food")]
    ]


def test_rows_and_columns_stay_as_typed(shell, mini):
    text = 'id,query,product,price\n007, Dogs ,cat,"1,50"\n008,tioxins,cat,2\n009,,cat,3\n'
    result = shell("pairs", "-", "-m", "relatedness", "-m", "zkl", "--gamma", 5, stdin=text)
    assert [row[:-1] for row in rows_of(result.stdout)] == [
        ["id", "query", "product", "price", "relatedness_score", "zkl_score", "reason"],
        [
            "007",
            " Dogs ",
            "cat",
            "1,50",
            str(mini.score("dog", "cat")),
            str(mini.score("dog", "cat", "zkl", gamma=5)),
            "",
        ],
        ["008", "tioxins", "cat", "2", "", "", "unknown word: tioxins"],
        ["009", "", "cat", "3", "", "", "a term is empty"],
    ]
    assert "2 of 3 pairs have no score" in result.stderr


def test_words_that_look_like_values_are_words(shell, real):
    rows = json.loads(shell("pairs", "-", "--json", on=real.path, stdin="null,nan\ntrue,1\n").stdout)
    assert [row["relatedness_score"] for row in rows] == [real.score("null", "nan"), real.score("true", "1")]


def test_columns_that_are_not_evident_must_be_named(shell, mini):
    text = "id,query,product,brand\nx,dog,cat,pet\n"
    assert "--columns" in shell("pairs", "-", stdin=text, status=1).stderr
    for columns in ("Query,brand", "2,4"):
        assert rows_of(shell("pairs", "-", "--columns", columns, stdin=text).stdout)[1][4] == str(
            mini.score("dog", "pet")
        )


def test_parts_of_speech_narrow_the_terms(shell, mini):
    text = "word1,word2,pos1,pos2\ndog,run,V,\ndog#n,run,,\n"
    scores = [float(row[4]) for row in rows_of(shell("pairs", "-", "--pos", "v", stdin=text).stdout)[1:]]
    assert scores == [mini.score("dog#v", "run"), mini.score("dog#n", "run")]
    assert rows_of(shell("pairs", "-", stdin=text.replace("V", "x")).stdout)[1][4:6] == ["", "no part of speech: x"]


def test_no_cell_becomes_a_formula(shell, tmp_path):
    text = "word1,word2,=note\n=1+1,cat,-2.5\n@SUM(A1),#N/A,+cmd\n"
    assert [row[:3] for row in rows_of(shell("pairs", "-", stdin=text).stdout)] == [
        ["word1", "word2", "'=note"],
        ["'=1+1", "cat", "-2.5"],
        ["'@SUM(A1)", "#N/A", "'+cmd"],
    ]
    shell("pairs", "-", "--output", tmp_path / "out.xlsx", stdin=text)
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active["A1:C3"] for cell in row]
    assert [cell.value for cell in cells] == [cell for row in rows_of(text) for cell in row]
    assert {cell.data_type for cell in cells} == {"s"}


def test_workbooks_and_parquet_in_and_out(shell, mini, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Pairs"], [], ["id", "word1", "word2"], [1, "dog", "cat"], [2, True, 1.0]):
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    shell("pairs", tmp_path / "in.xlsx", "--output", tmp_path / "out.tsv")
    assert [row[:4] for row in rows_of((tmp_path / "out.tsv").read_text(), "\t")[1:]] == [
        ["1", "dog", "cat", str(mini.score("dog", "cat"))],
        ["2", "TRUE", "1", ""],
    ]
    table = pa.table({"id": [7], "a": ["dog"], "b": ["cat"], "tags": [[1, 2]]})
    pq.write_table(table, tmp_path / "in.parquet")
    shell("pairs", tmp_path / "in.parquet", "--output", tmp_path / "in.parquet")
    [row] = pq.read_table(tmp_path / "in.parquet").to_pylist()
    assert row == table.to_pylist()[0] | {"relatedness_score": mini.score("dog", "cat"), "reason": None, "note": None}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"word1,word2\n" + b"dog,cat\n" * 300 + b"dog,cat,pet\n", "line 302"),
        (b'word1,word2\ndog,"cat\npet,cat\n', "line 2"),
        (b'word1,word2\n"red shoes,boots\ncar,bus\nmonitor 24",screen\n', "line 2: a quote opens"),
        (b"a\tb\n" * 300 + b'dog\t"red shoes\nmonitor\t24"\n', "line 301: a quote opens"),
        (b"word1,word2\ndog,\0\x81\n", "UTF-8"),
        (b"dog\ncat\n", "one column"),
        (b"", "no table"),
    ],
    ids=["ragged", "open", "joined", "far", "binary", "narrow", "empty"],
)
def test_a_bad_file_is_named_and_the_old_output_stays(shell, tmp_path, content, message):
    (tmp_path / "in.csv").write_bytes(content)
    (tmp_path / "out.csv").write_text("earlier")
    assert message in shell("pairs", tmp_path / "in.csv", "--output", tmp_path / "out.csv", status=1).stderr
    assert (tmp_path / "out.csv").read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2


def scored(shell, text, *options):
    return json.loads(shell("pairs", "-", "--json", *options, stdin=text.encode()).stdout)


@pytest.mark.parametrize(
    ("text", "firsts"),
    [
        ('word1\tword2\n"red shoes\tboots\ncar\tbus\nmonitor 24"\tscreen\n', ['"red shoes', "car", 'monitor 24"']),
        ('word1,word2\ndog,"one,\ntwo, three"\n"a\nb",cat\n', ["dog", "a\nb"]),
        *((f"dog,cat,{gap}\ncar,bus,5\n", ["dog", "car"]) for gap in ("NA", "n/a", "-", "#N/A", "pending", "~5")),
        ("dog,cat,\npet,cat,NA\ncar,bus,5\n", ["dog", "pet", "car"]),
        ("ice cream,\ncar,bus\n", ["ice cream", "car"]),
        (",ice cream,\ncar,bus,5\n", ["", "car"]),
        ("dog\ncar,bus\n", ["dog", "car"]),
        ("left,right,score\ndog,cat,NA\ncar,bus,5\n", ["dog", "car"]),
        ("Animal,Vehicle,Fit\ndog,bus,1\n", ["dog"]),
        ("My pairs,,\nDate,2024,\nquery,product,n\ndog,cat,1\n", ["dog"]),
    ],
)
def test_no_row_is_lost(shell, text, firsts):
    assert [next(iter(row.values())) for row in scored(shell, text)] == firsts


def test_columns_of_one_name_and_a_lone_cr_are_kept(shell, tmp_path):
    text = 'word1,word2,n,n,n_2\ndog,cat,"a\rb",2,3\n'
    kept = {"n": "a\rb", "n_3": "2", "n_2": "3"}
    assert scored(shell, text)[0].items() > kept.items()
    shell("pairs", "-", "-o", tmp_path / "out.parquet", stdin=text.encode())
    assert pq.read_table(tmp_path / "out.parquet").to_pylist()[0].items() > kept.items()
    assert b'\ndog,cat,"a\rb",2,3,' in shell("pairs", "-", stdin=text.encode()).stdout_bytes


def test_an_output_scores_as_its_input_did(shell, tmp_path):
    terms = ["-ism", "'-ism", "=dog", "'tis", "-5", "'-5", "dog"]
    pq.write_table(pa.table({"left": terms, "right": ["cat"] * 7}), tmp_path / "in.parquet")
    rows = scored(shell, shell("pairs", tmp_path / "in.parquet").stdout)
    assert [row["left"] for row in rows] == terms
    assert [row["reason_2"] or "" for row in rows] == [row["reason"] for row in rows]


def test_a_file_that_is_written_over_loses_nothing(shell, mini, tmp_path):
    (path := tmp_path / "in.csv").write_text("word1;word2\ndög;cat\n", "cp1252")
    shell("pairs", path, "-o", path)
    assert (
        path.read_text("cp1252") == f"word1;word2;relatedness_score;reason;note\ndög;cat;{mini.score('dog', 'cat')};;\n"
    )
    path.write_text(titled := "For Friday\nword1,word2\ndog,cat\n")
    (link := tmp_path / "link.csv").symlink_to(path)
    assert "would lose" in shell("pairs", path, "-o", link, status=1).stderr
    assert path.read_text() == titled
    pq.write_table(pa.table({"a": ["dog"], "b": ["cat"]}, metadata={"by": "me"}), path := tmp_path / "in.parquet")
    shell("pairs", path, "-o", path)
    assert pq.read_schema(path).metadata == {b"by": b"me"}
