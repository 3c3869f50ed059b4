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
    assert header[2:] == ["relatedness_score", "reason"]
    assert rows == [[a, b, str(mini.score(a, b)), ""] for a, b in [("dog", "cat"), ("hot dog", "food")]]


def test_rows_and_columns_stay_as_typed(shell, mini):
    text = 'id,query,product,price\n007, Dogs ,cat,"1,50"\n008,tioxins,cat,2\n009,,cat,3\n'
    result = shell("pairs", "-", "-m", "relatedness", "-m", "zkl", "--gamma", 5, stdin=text)
    assert rows_of(result.stdout) == [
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
    assert "line 2" in shell("pairs", "-", stdin=text.replace("V", "x"), status=1).stderr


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
    assert row == table.to_pylist()[0] | {"relatedness_score": mini.score("dog", "cat"), "reason": None}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"word1,word2\n" + b"dog,cat\n" * 300 + b"dog,cat,pet\n", "line 302"),
        (b'word1,word2\ndog,"cat\npet,cat\n', "line 2"),
        ("word1,word2\ncafé,cat\n".encode("cp1252"), "UTF-8"),
        ("word1,word2\ndog,cat\n".encode("utf-16"), "UTF-8"),
        (b"dog\ncat\n", "one column"),
        (b"", "no table"),
    ],
)
def test_a_bad_file_is_named_and_the_old_output_stays(shell, tmp_path, content, message):
    (tmp_path / "in.csv").write_bytes(content)
    (tmp_path / "out.csv").write_text("earlier")
    assert message in shell("pairs", tmp_path / "in.csv", "--output", tmp_path / "out.csv", status=1).stderr
    assert (tmp_path / "out.csv").read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2
