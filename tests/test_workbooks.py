"""Workbooks in and out. XlsxWriter stands in for Excel, and openpyxl reads the results."""

import csv
import io
import json
import re
import subprocess
import sys
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from zipfile import ZipFile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from wordwalk.evaluation.ratings import read_rated

SHEET = "xl/worksheets/sheet2.xml"


def parts(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(path, change):
    contents = parts(path)
    with ZipFile(path, "w") as archive:
        for name, content in (contents | {SHEET: change(contents[SHEET])}).items():
            archive.writestr(name, content)


def values(path, title="Pairs", **options):
    return [list(row) for row in openpyxl.load_workbook(path, **options)[title].iter_rows(values_only=True)]


def save(path, rows, formats=()):
    book = openpyxl.Workbook()
    book.active.title = "Pairs"
    for row in rows:
        book.active.append(row)
    for cell, number_format in formats:
        book.active[cell].number_format = number_format
    book.save(path)
    return path


@pytest.fixture
def book(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "book.xlsx") as book:
        prices, pairs, notes = map(book.add_worksheet, ["Prices", "Pairs", "Notes"])
        prices.write_row("A1", ["item", "price"])
        prices.write_row("A2", ["leash", 4])
        notes.insert_textbox("A1", "Check by Friday")
        pairs.merge_range("A1:H1", "Pairs to check", book.add_format({"bold": True}))
        headings = [{"header": name} for name in ("word1", "word2", "zip", "cost")]
        pairs.add_table("B3:E6", {"columns": headings})
        pairs.write_row("B4", ["dog", "cat"])
        pairs.write("D4", 501, book.add_format({"num_format": "00000"}))
        pairs.write_formula("E4", "=Prices!B2*2", None, 8)
        pairs.write_formula("B6", '="q"&"q"', None, "qq")
        pairs.write("C6", "cat")
        pairs.write_comment("C6", "Is it?")
        for cell in ("F4", "J4"):
            pairs.write_blank(cell, None, book.add_format({"border": 1}))
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Pairs!$E$4:$E$4"})
        pairs.insert_chart("K3", chart)
    return path


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml,
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: re.sub(rb' r="(?:[C-F]4|4)"', b"", xml),
    ],
    ids=["excel", "prefixed", "unnumbered"],
)
@pytest.mark.parametrize("name", ["book.xlsx", "scored.xlsx"])
def test_a_workbook_comes_back_whole(shell, mini, book, name, change):
    rewrite(book, change)
    before, formulas = parts(book), values(book)
    shell("pairs", book, "--output", output := book.with_name(name))
    after = parts(output)
    assert [name for name in before if before[name] != after[name]] == [SHEET, "xl/tables/table1.xml"]
    assert [row[:5] for row in values(output)] == [row[:5] for row in formulas]
    assert [row[1:7] for row in values(output, data_only=True, read_only=True)[2:] if any(row)] == [
        ["word1", "word2", "zip", "cost", "relatedness_score", "reason"],
        ["dog", "cat", 501, 8, mini.score("dog", "cat"), None],
        ["qq", "cat", None, None, None, "unknown word: qq"],
    ]
    sheet = openpyxl.load_workbook(output)["Pairs"]
    [table] = sheet.tables.values()
    assert (table.ref, table.autoFilter.ref, table.column_names[4:]) == ("B3:H6",) * 2 + (
        ["relatedness_score", "reason", "note"],
    )
    assert (sheet["D4"].number_format, sheet["J4"].border.top.style) == ("00000", "thin")


def test_a_workbook_is_scored_again_and_without_a_header(shell, mini, tmp_path):
    path, score = (
        save(tmp_path / "a.xlsx", [["query", "product"], ["dog", "cat", "a remark"]]),
        mini.score("dog", "cat"),
    )
    for _ in range(2):
        shell("pairs", path, "-o", path)
    assert values(path)[1] == ["dog", "cat", "a remark", score, None, None, score, None, None]
    shell("pairs", save(path, [["hot dog"], ["dog", "cat"]]), "-o", path)
    assert values(path) == [["hot dog", None, None, "a term is empty", None], ["dog", "cat", score, None, None]]


def test_no_cell_is_written_over(shell, tmp_path):
    path = save(tmp_path / "a.xlsx", [["word1", "word2"], ["dog", "cat", "=A2"]])
    before = path.read_bytes()
    assert "would cover C2" in shell("pairs", path, "-o", path, status=1).stderr
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_only_an_untouched_output_is_replaced(shell, book):
    output, before = book.with_name("out.xlsx"), book.read_bytes()
    assert "would lose" in shell("pairs", "-", "-o", book, stdin="dog,cat\n", status=1).stderr
    assert "would lose" in shell("export", "neighbors", "-o", book, status=1).stderr
    shell("export", "synonyms", "-o", book, status=2)
    assert book.read_bytes() == before
    for source in ("-", "-", book, book):
        shell("pairs", source, "-o", output, stdin="dog,cat\n")
    shell("pairs", "-", "-o", output, stdin="dog,cat\n", status=1)
    openpyxl.load_workbook(output).save(output)
    shell("pairs", book, "-o", output, status=1)


def test_a_choice_of_sheets(shell, tmp_path):
    book = openpyxl.load_workbook(path := save(tmp_path / "a.xlsx", [["word1", "word2"], ["dog", "cat"]]))
    book.copy_worksheet(book.active)["A2"] = "pet"
    book.save(path)
    assert "--sheet` one of Pairs, Pairs Copy" in shell("pairs", path, status=1).stderr
    assert "pet,cat" in shell("pairs", path, "--sheet", "pairs copy").stdout


SHOWN = [
    (501, "00000", "00501"),
    (5551234567, "[<=9999999]###-####;(###) ###-####", "(555) 123-4567"),
    (1234567890123, "General", "1234567890123"),
    (0.1 + 0.2, "General", "0.3"),
    (0.125, "0.0%", "12.5%"),
    (2.675, '"$"0.00', "$2.68"),
    (-1234.5, "#,##0.00_);[Red](#,##0.00)", "(1,234.50)"),
    (-1234.5, "#,##0.00\\ [$€-407]", "-1,234.50 €"),
    (7, ";;;", "7"),
    (date(2024, 3, 5), "mm-dd-yy", "2024-03-05"),
    (date(2024, 3, 5), "DD.MM.YYYY", "05.03.2024"),
    (datetime(2024, 3, 5, 14, 7), "[$-409]ddd d mmmm yy h:mm AM/PM;@", "Tue 5 March 24 2:07 PM"),
    (time(9, 5), "h:mm", "9:05"),
    (timedelta(hours=30, minutes=2), "[h]:mm:ss", "30:02:00"),
    ("a_x000D_\nb", "General", "a\r\nb"),
]


def test_cells_come_out_as_they_were_shown(shell, tmp_path):
    rows = [["word1", "word2", "cell"], *(["dog", "cat", value] for value, _, _ in SHOWN)]
    path = save(tmp_path / "a.xlsx", rows, [(f"C{line}", code) for line, (_, code, _) in enumerate(SHOWN, 2)])
    assert [row["cell"] for row in json.loads(shell("pairs", path, "--json").stdout)] == [text for _, _, text in SHOWN]


def test_ratings_are_not_rounded_by_their_format(tmp_path):
    rows = [["dog", "cat", rating] for rating in (1.2, 1.3, 1.4)]
    assert read_rated(save(tmp_path / "a.xlsx", rows, [("C1", "0")])).ratings.tolist() == [1.2, 1.3, 1.4]


@pytest.mark.parametrize(
    ("separator", "cells", "expected"),
    [
        (",", ["12", "-1.50", "NA", "1,234.5", "12.5%", "$3"], [12, -1.5, "NA", 1234.5, 0.125, 3]),
        (",", ["00501", "10001"], ["00501", "10001"]),
        (",", ["12345678901234567", "1E5", "+15551234"], ["12345678901234567", "1E5", "+15551234"]),
        (",", ["2024-03-05", "2024-03-05 14:07"], [datetime(2024, 3, 5), datetime(2024, 3, 5, 14, 7)]),
        (",", ["3/5/2024", "3/31/2024"], [datetime(2024, 3, 5), datetime(2024, 3, 31)]),
        (",", ["3/5/2024", "4/5/2024"], ["3/5/2024", "4/5/2024"]),
        (",", ["a\rb", " <&> ", "\x1b", "_x001B_"], ["a\rb", " <&> ", "_x001B_", "_x005F_x001B_"]),
        (";", ["1,50", "1.234,5", "2", "1.234"], [1.5, 1234.5, 2, "1.234"]),
    ],
)
def test_text_becomes_numbers_and_dates(shell, tmp_path, separator, cells, expected):
    rows = [["word1", "word2", "cell"], *(["dog", "cat", cell] for cell in cells)]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    shell("pairs", "-", "-o", path := tmp_path / "a.xlsx", stdin=text.getvalue().encode())
    assert [row[2] for row in values(path, "pairs")[1:]] == expected
    if separator == ",":
        assert [row["cell"] for row in json.loads(shell("pairs", path, "--json").stdout)] == cells


def test_parquet_keeps_its_types_in_a_workbook(shell, tmp_path):
    day = datetime(2024, 3, 5)
    given = ["dog", "cat", "00501", 7, 2**62, Decimal("1.50"), float("nan"), True, day.date(), day.replace(tzinfo=UTC)]
    columns = [*([value] for value in given), pa.array([1], pa.timestamp("ns"))]
    pq.write_table(pa.table(columns, ["word1", "word2", *"abcdefghi"]), tmp_path / "a.parquet")
    shell("pairs", tmp_path / "a.parquet", "-o", tmp_path / "a.xlsx")
    assert values(tmp_path / "a.xlsx", "pairs")[1][2:10] == ["00501", 7, str(2**62), 1.5, None, True, day, day]
    assert json.loads(shell("pairs", tmp_path / "a.parquet", "--json").stdout)[0]["e"] is None


@pytest.mark.parametrize("source", ["-", "book.xlsx"])
def test_a_full_disk_gives_only_a_message(mini, book, source):
    (output := book.with_name("out.xlsx")).symlink_to("/dev/full")
    command = [sys.executable, "-m", "wordwalk", "pairs", source, "-o", output, "--warehouse", mini.path]
    result = subprocess.run(command, input="dog,cat\n" * 5000, text=True, capture_output=True, cwd=book.parent)
    assert result.returncode == 1
    assert "free disk space" in result.stderr and "Traceback" not in result.stderr
