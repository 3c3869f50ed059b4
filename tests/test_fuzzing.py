"""Seeded damage to the input of every parser that we wrote. Each must succeed, or raise one of our own errors."""

import random
from collections import Counter
from datetime import date
from zipfile import ZipFile

import pytest

from test_corpus import CLAUSES, conllu
from test_text import XML
from test_workbooks import parts, save
from wordwalk import WordwalkError
from wordwalk.build.corpus import stage_file
from wordwalk.build.embeddings import read_word2vec
from wordwalk.build.princeton import extract_princeton
from wordwalk.build.wordnets import FILES, WordNet, open_wordnet
from wordwalk.evaluation.ratings import read_rated
from wordwalk.params import DEFAULT_PARAMS, load_params
from wordwalk.tables.cells import shown
from wordwalk.tables.outputs import write_tables
from wordwalk.tables.scoring import ScoredFile
from wordwalk.text.disambiguation import Disambiguator
from wordwalk.text.unified import parse_unified, sense_keys

SPLINTERS = [*(bytes([byte]) for byte in b"\0\xff\n\r\t ,;|\"'#%-0[{:<&"), b"99999999999", b"nan", "²é’".encode(), b""]
TABLE = b'id,word1,word2,pos1,score\n1,dog,cat,n,3.5\n2,"hot dog",food,n,2\n3,run,move,v,1\n4,shoe,be,n,0\n'


def mutations(content, count):
    chance = random.Random(0)
    for _ in range(count):
        damaged = bytearray(content)
        for _ in range(chance.choice([1, 1, 2, 5])):
            at = chance.randrange(len(damaged) + 1)
            damaged[at : at + chance.choice([0, 0, 1, 1, 4, 40, len(damaged)])] = chance.choice(SPLINTERS)
        yield bytes(damaged)


def outcomes(parse, inputs):
    counts = Counter()
    for content in inputs:
        try:
            parse(content)
            counts["read"] += 1
        except WordwalkError:
            counts["refused"] += 1
    return counts


@pytest.mark.parametrize("kind", ["pairs", "ratings", "conllu", "word2vec", "binary", "params"])
def test_files(mini, tmp_path, kind):
    scorers = mini.session.scorers.several(["relatedness"], False, {})
    name, content, parse = {
        "pairs": (
            "a.csv",
            TABLE,
            lambda path: list(ScoredFile(mini.session.terms, path, scorers, None, None).tables()),
        ),
        "ratings": ("a.csv", TABLE, read_rated),
        "conllu": ("a.conllu", conllu(CLAUSES).encode(), lambda path: stage_file(path, 0, None, tmp_path)),
        "word2vec": ("a.txt", b"3 2\ndog 1 2\ncat 0.5 1\nrun 3 -1\n", read_word2vec),
        "binary": ("a.bin", b"2 1\ndog \0\0\x80?\ncat \0\0\0@\n", read_word2vec),
        "params": ("a.yaml", DEFAULT_PARAMS.read_bytes(), load_params),
    }[kind]

    def write_and_parse(damaged):
        (tmp_path / name).write_bytes(damaged)
        parse(tmp_path / name)

    assert outcomes(write_and_parse, mutations(content, 200)).keys() == {"read", "refused"}


def test_workbooks(mini, tmp_path):
    scorers = mini.session.scorers.several(["relatedness"], False, {})
    formats = [("C2", '[<9]#,##0.0 "a";(0%);@'), ("D2", "[$-409]ddd d/m/yy [h]:mm:ss.0")]
    path = save(tmp_path / "a.xlsx", [["word1", "word2", "n", "on"], ["dog", "cat", -1.5, 45000.5]], formats)
    whole = parts(path)

    def write_and_score(damaged):
        with ZipFile(path, "w") as archive:
            for name, content in (whole | damaged).items():
                archive.writestr(name, content)
        scored = ScoredFile(mini.session.terms, path, scorers, None, None)
        write_tables(path, scored.schema, scored.tables(), source=scored.source)

    names = ["xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml"]
    damaged = ({name: content} for name in names for content in mutations(whole[name], 60))
    assert outcomes(write_and_score, damaged).keys() == {"read", "refused"}
    for _, code in formats:
        for content in mutations(code.encode(), 300):
            assert all(shown(value, content.decode(errors="replace")) for value in (-1.5, 0, date(2024, 3, 5)))


def test_wordnet_files(mini_wordnet, tmp_path):
    files = open_wordnet(mini_wordnet).files
    damaged = (WordNet("fuzzed", files | {name: own}) for name in FILES for own in mutations(files[name], 4))
    assert outcomes(lambda wordnet: extract_princeton(wordnet, tmp_path), damaged).keys() == {"read", "refused"}


def test_xml_text_queries_and_terms(mini):
    reader = mini.session.store.shared(Disambiguator)

    def texts(content, count):
        return (own.decode(errors="surrogateescape") for own in mutations(content.encode(), count))

    assert outcomes(lambda xml: list(sense_keys(reader, parse_unified(xml, "fuzzed"))), texts(XML, 200))["refused"]
    assert outcomes(mini.disambiguate, texts("The dog's hot dog isn't a well-run cat.", 100)) == {"read": 100}
    assert outcomes(mini.expand, texts('warm dog "hot dog" (cat)', 100)) == {"read": 100}
    assert outcomes(lambda term: mini.score(term, "cat"), texts("hot_dog#n#1", 60))["refused"]
