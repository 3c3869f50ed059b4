"""Wordnets in WN-LMF. The miniature is written in that format too, and must give the same index."""

import gzip
import lzma
from collections import defaultdict
from xml.sax.saxutils import escape

import pytest
from pytest import approx

import wordwalk
from miniature import SYNSETS
from wordwalk.build.wordnets import open_wordnet

RELATIONS = {
    "@": "hypernym",
    "@i": "instance_hypernym",
    "%p": "mero_part",
    "!": "antonym",
    "&": "similar",
    ";u": "exemplifies",
}
FORMS = {"goose": "geese", "run": "ran", "be": "was", "hot": "hotter"}
WORDS = ["dog", "geese", "hot dog", "shoes", "was", "warm", "cold", "Felix", "quickly", "dog#n#2"]


def lmf(version="1.3", synsets=SYNSETS, *, counts=False, language="en"):
    """Senses are named as in Open English WordNet from version 1.1 on, and before that have `dc:identifier`."""
    entries, elements = defaultdict(list), []
    for number, (label, (kind, lemmas, links, gloss)) in enumerate(synsets.items(), 1):
        members = []
        for written, count in lemmas.items():
            senses = entries[lemma := written.removesuffix("(a)"), pos := kind.replace("s", "a")]
            key = f"{lemma.lower()}%{'nvars'.index(kind) + 1}:03:{len(senses):02d}:{'hot:00' if kind == 's' else ':'}"
            name = "mini-" + key.replace("%", "__").replace(":", ".")
            naming = f'id="s{number}-{lemma}" dc:identifier="{key}"' if version == "1.0" else f'id="{name}"'
            senses.append(f'<Sense {naming} synset="{label}">{f"<Count>{count}</Count>" * counts}</Sense>')
            members.append(f"{lemma}-{pos}")
        definition, _, example = gloss.partition('; "')
        elements.append(
            f'<Synset id="{label}" ili="" partOfSpeech="{kind}" '
            + ('dc:subject="noun.Tops">' if version == "1.0" else f'members="{" ".join(members)}" lexfile="noun.Tops">')
            + f"<Definition>{escape(definition)}</Definition>"
            + "".join(f'<SynsetRelation relType="{RELATIONS[symbol]}" target="{target}"/>' for symbol, target in links)
            + '<SynsetRelation relType="agent" target="dog"/>' * (label == "run")
            + f"<Example>{example[:-1]}</Example>" * bool(example)
            + "</Synset>"
        )
    words = [
        f'<LexicalEntry id="{lemma}-{pos}"><Lemma writtenForm="{lemma.replace("_", " ")}" partOfSpeech="{pos}"/>'
        + (f'<Form writtenForm="{FORMS[lemma]}"/>' if lemma in FORMS else "")
        + f"{''.join(senses)}</LexicalEntry>"
        for (lemma, pos), senses in entries.items()
    ]
    namespace = (
        "http://purl.org/dc/elements/1.1/" if version == "1.0" else "https://globalwordnet.github.io/schemas/dc/"
    )
    return "\n".join([
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-{version}.dtd">',
        f'<LexicalResource xmlns:dc="{namespace}">',
        f'<Lexicon id="mini" label="Mini &amp; Co" language="{language}" email="" license="CC0" version="7">',
        *words, *elements, "</Lexicon></LexicalResource>",
    ]).encode()  # fmt: skip


@pytest.fixture(autouse=True)
def lender(monkeypatch, mini_wordnet):
    monkeypatch.setattr("wordwalk.build.wordnets.find_wordnet", lambda: mini_wordnet)


def built(tmp_path, content, name="mini.xml"):
    (file := tmp_path / name).write_bytes(content)
    return wordwalk.Index.build(tmp_path / "warehouse", models=["relatedness"], wordnet=file)


@pytest.mark.parametrize(
    ("version", "name", "pack", "counts"),
    [
        ("1.0", "mini.xml", bytes, False),
        ("1.3", "mini.xml.gz", gzip.compress, False),
        ("1.4", "mini.xml.xz", lzma.compress, True),
    ],
)
def test_it_answers_as_princetons_format_does(mini, sql, tmp_path, capsys, version, name, pack, counts):
    index = built(tmp_path, pack(lmf(version, counts=counts)), name)
    assert "1 of agent" in capsys.readouterr().err and index.info()["wordnet"]["version"] == "Mini & Co 7"
    for measure in ("relatedness", "wup", "lin", "lesk"):
        assert index.matrix(WORDS, measure) == approx(mini.matrix(WORDS, measure), abs=1e-8, nan_ok=True)
    query = "select lemma, pos, sense_number, sense_key, count from senses order by all"
    assert sql(index, query) == sql(mini, query)


def test_the_warehouse_keeps_its_wordnet_and_the_counts_that_were_lent(tmp_path, shell, monkeypatch):
    index = built(tmp_path, lmf())
    before = index.score("shoes", "food")
    (tmp_path / "mini.xml").unlink()
    monkeypatch.setattr("wordwalk.build.wordnets.find_wordnet", lambda: tmp_path / "gone")
    next(index.path.glob("parts/lexicon/*/senses.parquet")).unlink()
    shell("build", on=index.path)
    assert wordwalk.open(index.path).score("shoes", "food") == before


def test_marks_of_offence_and_of_spelling(tmp_path, sql):
    marked = SYNSETS | {
        "slur": ("n", {"ethnic_slur": 0}, [], "an insult"),
        "mutt": ("n", {"zorb": 0}, [("@", "dog"), (";u", "slur")], "a dog"),
        "animal": ("n", {"animal": 10}, [("@", "entity"), (";u", "slur")], "a living entity"),
        "spelling": ("n", {"British_spelling": 0}, [], "a way to write"),
        "jail": ("n", {"jail": 9, "gaol": 0}, [("@", "entity")], "a lock"),
    }
    link = b'<SenseRelation relType="exemplifies" target="mini-british_spelling__1.03.00.."/>'
    index = built(tmp_path, lmf(synsets=marked, counts=True).replace(b'synset="jail">', b'synset="jail">' + link))
    assert sql(index, "select lemma from offensive_senses") == [("zorb",)]
    standings = "select word from tokens join internal.familiarities using (token) where standing < 0.25 order by word"
    assert sql(index, standings) == [("gaol",), ("zorb",)]
    assert index.score("jail", "British spelling") == 0


def test_a_name_is_fetched_by_wn(tmp_path, monkeypatch):
    import wn

    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    [address] = wn.config.get_project_info("oewn:2025+")["resource_urls"]
    wn.config.get_cache_path(address).write_bytes(gzip.compress(lmf()))
    index = wordwalk.Index.build(tmp_path / "warehouse", models=["paper_nouns"], wordnet="oewn:2025-plus")
    assert index.session.store.snapshot.recipe["wordnet"] == "oewn:2025-plus" and index.score("dog", "cat", "path") > 0
    with pytest.raises(wordwalk.InputError, match=r"Cannot fetch oewn:1899 .*no such version"):
        wordwalk.Index.build(tmp_path / "other", wordnet="oewn:1899")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"<html></html>", "no sound file of WN-LMF"),
        (gzip.compress(lmf())[:-40], "no sound file of WN-LMF"),
        (lmf(language="fr"), "0 whole English wordnets"),
        (lmf()[:-900], "not valid WN-LMF: .*line"),
        (lmf().replace(b' synset="cat"', b""), "not valid WN-LMF: an element lacks"),
    ],
    ids=["no LMF", "cut gzip", "French", "cut XML", "no synset"],
)
def test_what_is_no_english_wordnet_is_refused(tmp_path, content, message):
    with pytest.raises(wordwalk.InputError, match=message):
        built(tmp_path, content)


def test_without_counts_or_a_lender_it_is_refused(tmp_path, monkeypatch):
    (file := tmp_path / "mini.xml").write_bytes(lmf())
    monkeypatch.setattr("wordwalk.build.wordnets.find_wordnet", lambda: tmp_path / "gone")
    with pytest.raises(wordwalk.InputError, match="no frequencies"):
        open_wordnet(file)
