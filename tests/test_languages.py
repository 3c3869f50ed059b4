"""Other languages, on the miniature WordNet. Its "Princeton" edition has other offsets, as the real one has."""

import hashlib
import json
import random
import shutil
import zipfile
from contextlib import contextmanager

import nltk
import pyarrow as pa
import pytest
from pytest import approx

import wordwalk
from miniature import SYNSETS, write_wordnet
from wordwalk.lexicon.scripts import foreign_key, lowered, unaccented
from wordwalk.measures.families import cosines

# The words of each language, by the sense key of their synset's first word.
WORDS = {
    "fra": {
        "dog%1:03:00": "chien|toutou", "frank%1": "chien chaud|saucisse", "chase%2": "chasser|chien", "cat%1": "chat",
        "goose%1": "oie", "food%1": "nourriture|pâté|pâte", "tail%1": "queue", "puppy%1": "chiot|bébé chien",
        "hot%3": "chaud", "cold%3": "froid", "run%2": "courir|se dépêcher", "animal%1": "animal|bête",
        "entity%1": "chats",
    },
    "deu": {
        "dog%1:03:00": "Hund|Köter", "cat%1": "Katze", "food%1": "Futter|Essen", "move%2": "essen", "shoe%1": "Schuh",
        "tail%1": "Schwanz", "goose%1": "Gans",
    },
    "spa": {"dog%1:03:00": "año", "cat%1": "ano", "goose%1": "niño"},
    "jpn": {"dog%1:03:00": "が|犬", "cat%1": "か|猫", "food%1": "食品", "run%2": "疾走+する", "goose%1": "ぎ",
            "tail%1": "GAP!"},
    "ell": {"dog%1:03:00": "σκύλος|ΒΣ|βσα", "cat%1": "γάτα|știință"},
    "cmn": {"dog%1:03:00": "狗"},
    "heb": {"dog%1:03:00": "כֶּלֶב", "cat%1": "!חָתוּל"},
}  # fmt: skip


@pytest.fixture(scope="module")
def nltk_data(tmp_path_factory):
    root = tmp_path_factory.mktemp("nltk_data")
    longer = {label: (*synset[:3], "once upon a time, " + synset[3]) for label, synset in SYNSETS.items()}
    write_wordnet(root / "corpora/wordnet", longer)
    with zipfile.ZipFile(root / "corpora/extended_omw.zip", "w") as archive:
        archive.writestr("extended_omw/wikt/wn-wikt-fra.tab", tab(root, "fra", {"dog%1:03:00": "chien"}, "Wiktionary"))
        archive.writestr("extended_omw/wikt/wn-wikt-heb.tab", tab(root, "hbo", {"goose%1": "אווז"}, "Wiktionary"))
        archive.writestr("extended_omw/wikt/wn-wikt-*nds-de.tab", "# Wiktionary\t*nds-de\t\t\n")
    for code, words in WORDS.items():
        (root / f"corpora/omw-1.4/{code}").mkdir(parents=True)
        (root / f"corpora/omw-1.4/{code}/wn-data-{code}.tab").write_text(tab(root, code, words), encoding="utf-8")
    return root


def tab(root, code, words, name="Tiny"):
    senses = [line.split() for line in (root / "corpora/wordnet/index.sense").read_text().splitlines()]
    lines = [f"# {name}\t{code}\thttp://example.org/\tCC BY 3.0\n"]
    for start, listed in words.items():
        key, offset, *_ = next(sense for sense in senses if sense[0].startswith(start))
        pos = "nvara"[int(key.partition("%")[2][0]) - 1]
        lines += [f"{offset}-{pos}\t{code}:lemma\t{word}\n" for word in listed.split("|")]
    return "".join(lines)


@contextmanager
def sources(nltk_data):
    """Only the commonest forms are stored, which keeps an addition quick and leaves some to the lemmatizer."""
    checksum = hashlib.sha256((nltk_data / "corpora/wordnet/index.sense").read_bytes()).hexdigest()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nltk.data, "path", [str(nltk_data)])
        patch.setattr("wordwalk.build.languages.sources.PRINCETON_INDEX", checksum)
        patch.setattr("wordwalk.build.languages.words._FORMS", 6000)
        patch.setattr("wordwalk.build.languages.words._GUESSES", 100)
        yield


@pytest.fixture(scope="module")
def polyglot(mini, nltk_data, tmp_path_factory):
    index = wordwalk.open(shutil.copytree(mini.path, tmp_path_factory.mktemp("polyglot") / "warehouse"))
    with sources(nltk_data):
        for code in ("fr", "deu", "es", "ja", "cmn", "he", "el"):
            index.add_language(code)
    return index


@pytest.fixture
def copy(polyglot, tmp_path):
    return wordwalk.open(shutil.copytree(polyglot.path, tmp_path / "copy"))


def synsets(index, term):
    return [sense.synset for sense in index.senses(term)]


def test_a_word_is_the_weighted_sum_of_its_senses(polyglot):
    # The noun has two sources and 42 uses, and is 43 of `dog`'s 43 + 0.707 + 3. The verb has 5 + 2 uses and one source,
    # and is 3 of `dog`, which of its English words has most senses in common with `chien`.
    whole = 43 + 2**-0.5 + 3
    noun, verb = 2**1.5 * 43**0.15 * (43 / whole) ** 0.3, 8**0.15 * (3 / whole) ** 0.3
    assert polyglot.read("chien@fr").shares == approx((noun / (noun + verb), verb / (noun + verb)))
    senses = polyglot.vectors(["dog#n#1", "chase#v#1", "cat#n#1"]).toarray()
    summed = noun * senses[0] + verb * senses[1]
    assert polyglot.score("chien@fr", "Katze@de") == approx(summed @ senses[2] / (summed @ summed) ** 0.5, abs=1e-5)
    assert polyglot.score("chien", "chat", "wup", lang="fr") == polyglot.score("dog", "cat@en", "wup")
    assert polyglot.score("toutou@fr", "狗@zh", "alpha") == approx(polyglot.score("dog#n#1", "dog#n#1", "alpha"))


@pytest.mark.parametrize(
    ("term", "meant", "note"),
    [
        ("chien#v@fr", "chase.v.01", None), ("CHIEN#N@FR-ca", "dog.n.01", None), ("狗@cmn", "dog.n.01", None),
        ("oies@fr", "goose.n.01", None), ("Hunden@de", "dog.n.01", None), ("chiens chauds@fr", "frank.n.01", None),
        ("bete@fr", "animal.n.01", None), ("be\u0302te@fr", "animal.n.01", None), ("Koeter@de", "dog.n.01", None),
        ("año@es", "dog.n.01", None), ("ano@es", "cat.n.01", None), ("nino@es", "goose.n.01", None),
        ("が@ja", "dog.n.01", None), ("か@ja", "cat.n.01", None), ("疾走する@ja", "run.v.01", None),
        ("כלב@he", "dog.n.01", None), ("חתול@he", "cat.n.01", None), ("Essen@de", "food.n.01", None),
        ("essen@de", "move.v.01", None), ("dépêcher@fr", "run.v.01", None), ("le chat@fr", "cat.n.01", None),
        ("אווז@he", "goose.n.01", None),
        ("ΣΚΥΛΟΣ@el", "dog.n.01", None), ("σκύλοσ@el", "dog.n.01", None), ("ştiinţă@el", "cat.n.01", None),
        ("chats@fr", "cat.n.01", None), ("Felix@fr", "felix.n.01", "felix read as English"),
        ("domestic dog@de", "dog.n.01", "domestic dog read as English"), ("chat zzzq@fr", "cat.n.01", "left out: zzzq"),
        ("Hundefutter@de", "food.n.01", "hundefutter read as Hund + Futter"),
        ("猫食品@ja", "food.n.01", "猫食品 read as 猫 + 食品"),
    ],
)  # fmt: skip
def test_each_language_is_read_by_its_own_rules(polyglot, term, meant, note):
    assert (synsets(polyglot, term)[0], polyglot.read(term).note) == (meant, note)


@pytest.mark.parametrize(
    ("term", "reason"),
    [
        ("pate@fr", "unknown word"), ("き@ja", "unknown word"), ("añó@es", "unknown word"), ("GAP!@ja", "unknown word"),
        ("chat#v@fr", "unknown word"), ("pas chaud@fr", "a negation"), ("ohne Hund@de", "a negation"),
        ("不狗@zh", "unknown word"), ("zzzq yyyq chat@fr", "unknown word"), ("cane@it", "no language it is added"),
    ],
)  # fmt: skip
def test_what_has_no_reading(polyglot, term, reason):
    [row] = polyglot.score_pairs([(term, "dog")]).to_pylist()
    assert row["score"] is None and row["reason"].startswith(reason)


def test_python_and_sql_agree_or_sql_names_the_lemmatizer(polyglot, sql):
    terms = [
        "chien@fr",
        "chiens#n@fr",
        "CHAT@fra",
        "bete@fr",
        "le chien et le chat@fr",
        "chat 2@fr",
    ]
    terms += ["Hund@de", "domestic dog@de", "が@ja", "כֶּלֶב@he", "dog@en", "cane@it", "chien-chaud@fr"]
    for measure, macro in {"relatedness": "relatedness", "wup": "wup_similarity", "lesk": "lesk_similarity"}.items():
        query = f"with asked as (select unnest(?) as word1, 'oie@fr' as word2) from {measure}_pairs('asked')"
        in_sql = {row[0]: (row[2] and approx(row[2], abs=1e-6), row[4]) for row in sql(polyglot, query, terms)}
        rows = polyglot.score_pairs([(term, "oie@fr") for term in terms], measure).to_pylist()
        assert {row["word1"]: (row["score"], row["note"]) for row in rows} == in_sql
        [(score,)] = sql(polyglot, f"select {macro}('chien', 'chat', lang := 'fr')")
        assert score == approx(polyglot.score("chien", "chat", measure, lang="fr"), abs=1e-6)
    query = (
        "with asked as (select 'chassassions' as word1, 'chat' as word2) from relatedness_pairs('asked', lang := 'fr')"
    )
    assert "lemmatizer" in sql(polyglot, query)[0][3] and synsets(polyglot, "chassassions@fr") == ["chase.v.01"]


@pytest.mark.parametrize("block_entries", [4000, 10**6])
def test_a_batch_of_words_with_many_senses_sums_them_first(polyglot, monkeypatch, block_entries):
    for name, value in {"_COMPILED_PAIRS": 1, "_SUMMING_COST": 0, "_BLOCK_ENTRIES": block_entries}.items():
        monkeypatch.setattr(cosines, name, value)
    monkeypatch.setattr(cosines, "all_pairs", None)
    terms = ["chien@fr", "chien chat oie@fr", "chats@fr", "queue chaud chien@fr", "Hundefutter@de", "goose"]
    pairs = [(first, second) for first in terms for second in terms]
    expected = approx([polyglot.score(*pair) for pair in pairs], abs=2e-9)
    assert polyglot.score_pairs(pairs)["score"].to_pylist() == expected


def test_keys_are_alike_in_python_and_sql(polyglot):
    draw = random.Random(0)
    texts = ["".join(draw.choices("aÉe\u0301 _’-–σΣßłкі\u05b6ב\u064eب\u3099か\xa0", k=6)) for _ in range(300)]
    in_sql = polyglot.session.store.database.rows("select foreign_key(unnest(?)) as key, lower(key)", [texts])
    assert [(key, lowered(key)) for key in map(foreign_key, texts)] == in_sql
    assert [unaccented(word) for word in ("łóżko", "ёж", "мой", "が", "ไม่", "άνθρωποσ")] == [
        "lozko",
        "еж",
        "мой",
        "が",
        "ไม่",
        "ανθρωποσ",
    ]


def test_tables_name_their_languages(polyglot, shell, sql, tmp_path):
    rows = [("chien", "Katze", "fr", "de", "n"), ("dog", "oie", "", "fr", ""), ("chat@fr", "chiot", "de", "", "")]
    expected = [polyglot.score("chien#n@fr", "Katze@de"), polyglot.score("dog", "oie@fr"), None]
    names = ["word1", "word2", "lang1", "lang2", "pos"]
    assert polyglot.score_pairs(pa.table(list(zip(*rows, strict=True)), names))["score"].to_pylist() == expected
    (tmp_path / "pairs.csv").write_text("\n".join(map(",".join, [names, *rows])))
    scored = json.loads(shell("pairs", tmp_path / "pairs.csv", "--json", on=polyglot.path).stdout)
    assert [row["relatedness_score"] for row in scored] == expected
    query = (
        f"with given as (from '{tmp_path}/pairs.csv') select word1, relatedness_score from relatedness_pairs('given')"
    )
    assert dict(sql(polyglot, query)) == approx(dict(zip(["chien", "dog", "chat@fr"], expected, strict=True)))
    assert polyglot.matrix(["chat", "dog@en"], lang="fr")[0, 1] == polyglot.score("chat@fr", "dog")

    rated = (
        "word1,word2,score,lang1,lang2\nchien,Hund,4,fr,de\nchien,Katze,2,fr,de\nchat,Schuh,1,fr,de\n,Hund,0,fr,de\n"
    )
    (tmp_path / "rated.csv").write_text(rated)
    [row] = polyglot.evaluate([tmp_path / "rated.csv"])
    assert (row["pairs"], row["covered"], row["spearman"]) == (4, 3, approx(1))


@pytest.mark.parametrize(
    ("options", "arguments"),
    [
        ({}, ""), ({"to": "de"}, ", \"to\" := 'de'"), ({"to": "en"}, ", \"to\" := 'en'"),
        ({"measure": "wup"}, ", measure := 'wup'"), ({"pos": "v", "rank": "score"}, ", pos := 'v', rank := 'score'"),
        ({"within": ["chat", "chien", "oie"]}, ", within := ['chat', 'chien', 'oie']"),
    ],
)  # fmt: skip
def test_neighbors_are_alike_in_python_and_sql(polyglot, sql, options, arguments):
    found = polyglot.neighbors("chien", 5, lang="fr", **options)
    assert found and found == [
        (word, approx(score, abs=1e-6), mark)
        for word, score, mark in sql(polyglot, f"from neighbors('chien@fr', 5{arguments})")
    ]


def test_neighbors_come_in_the_language_that_is_asked(polyglot):
    words = {word for listed in WORDS["fra"].values() for word in listed.split("|")} - {"chien"}
    best = sorted(words, key=lambda word: (-polyglot.score("chien", word, lang="fr"), word))[:5]
    assert [found.word for found in polyglot.neighbors("chien@fr", 5, rank="score")] == best
    assert [polyglot.neighbors("chien@fr", 1, to=to)[0].word for to in ("de", "el", "en")] == ["Hund", "σκύλος", "dog"]
    assert polyglot.neighbors("dog", 1, to="fr")[0].word == "chien"
    assert {found.word: found.antonym for found in polyglot.neighbors("chaud@fr", 20)}["froid"]
    assert "froid" not in [found.word for found in polyglot.neighbors("chaud@fr", 20, antonyms=False)]
    by_sense = polyglot.neighbors("chien@fr", 1, rank="score", by_sense=True)
    assert [(found.word, found.synset) for found in by_sense] == [("toutou", "dog.n.01"), ("chasser", "chase.v.01")]
    with pytest.raises(wordwalk.UsageError, match="language add it"):
        polyglot.neighbors("dog", to="it")


def test_an_explanation_has_the_languages_own_words(polyglot, shell):
    explanation = polyglot.explain("chien@fr", "Katze@de", "wup")
    assert (explanation.words["animal.n.01"], explanation.words["cat.n.01"]) == (["animal", "bête"], ["chat", "Katze"])
    assert "cat.n.01 [chat, Katze]" in str(explanation) and "Katze]" in explanation._repr_svg_()
    assert "toutou" in shell("senses", "chiens", "--lang", "fr", on=polyglot.path).stdout


def test_a_synonym_file_of_a_language(polyglot, shell):
    lines = shell("export", "synonyms", "--lang", "fr", on=polyglot.path).stdout.splitlines()
    assert {"animal => animal, bête", "bête => bête, animal", "animaux => animaux, bête"} <= set(lines)
    assert polyglot.synonyms(vocabulary=["Hunde", "köter"], lang="de")["köter"] == ["hund"]


@pytest.mark.parametrize(
    "command", ["expand chien", "disambiguate chien", "export neighbors", "evaluate", "evaluate --table1"]
)
def test_what_stays_english_says_so(polyglot, shell, command):
    assert "English" in shell(*command.split(), "--lang", "fr", on=polyglot.path, status=2).stderr


def test_own_terms_stand_on_foreign_words_and_may_be_foreign(copy, sql, tmp_path):
    rows = "term,relation,target\nmoggy,same as,chat@fr\nclébard@fr,same as,toutou@fr\nteckel@fr,kind of,chien@fr\n"
    (tmp_path / "own.csv").write_text(rows)
    copy.add_terms("own", tmp_path / "own.csv")
    assert copy.score("moggy", "cat#n#1") == copy.score("clébard", "toutou", lang="fr") == approx(1, abs=0.01)
    assert copy.score("teckel@fr", "chien@fr", "path") == 0.5
    assert sql(copy, "select relatedness('Clébard@fr', 'chat@fr')") == [
        (approx(copy.score("clébard@fr", "chat@fr"), abs=1e-6),)
    ]
    assert copy.synonyms(lang="fr")["clébard"] == ["toutou"] and not any("@" in word for word in copy.synonyms())
    copy.remove_language("fr")
    assert copy.info()["terms"][0]["unresolved"] == 3


def test_an_own_term_may_end_as_if_it_named_a_language(scratch, sql, tmp_path):
    (tmp_path / "own.csv").write_text("term,relation,target\npets@home,same as,cat#n#1\n")
    (index := wordwalk.open(scratch)).add_terms("own", tmp_path / "own.csv")
    assert (
        [(index.score("Pets@Home", "cat#n#1"),)] == sql(index, "select relatedness('Pets@Home', 'cat#n#1')") == [(1,)]
    )
    assert index.neighbors("pets@home") and synsets(index, "pets@home") == ["cat.n.01"]
    assert sql(index, "select relatedness('dog@home', 'cat')") == [(None,)]


def test_languages_are_listed_and_removed(copy, mini, shell):
    listed = json.loads(shell("language", "list", "--json", on=copy.path).stdout)
    [french] = [language for language in listed if language["code"] == "fr"]
    assert [language["code"] for language in listed] == ["de", "el", "es", "fr", "he", "ja", "zh"]
    assert [(source["name"], source["licence"], source["words"]) for source in french["sources"]] == [
        ("Tiny", "CC BY 3.0", 20),
        ("Wiktionary", "CC BY 3.0", 1),
    ]
    assert copy.score("dog", "cat") == mini.score("dog", "cat")
    shell("language", "remove", "fra", on=copy.path)
    assert "language add fr" in shell("score", "chien@fr", "dog", on=copy.path, status=1).stderr
    assert "de, el, es" in shell("language", "remove", "fr", on=copy.path, status=1).stderr


def test_a_rebuild_on_another_wordnet_keeps_a_language_without_its_sources(copy, shell, tmp_path, monkeypatch):
    for code in ("de", "el", "es", "he", "ja", "zh"):
        copy.remove_language(code)
    monkeypatch.setattr("wordwalk.build.languages.words._FORMS", 100)
    # The new synset comes first, and so moves every offset and every node.
    other = write_wordnet(tmp_path / "other", {"new": ("n", {"aardvark": 0}, [], "an animal")} | SYNSETS)
    shell("build", "--wordnet", other, on=copy.path)
    assert synsets(wordwalk.open(copy.path), "chien@fr") == ["dog.n.01", "chase.v.01"]


def test_a_file_as_people_save_it_and_faulty_ones(scratch, nltk_data, shell, tmp_path):
    clean = tab(nltk_data, "epo", {"dog%1:03:00": "hundo", "cat%1": "kato"})
    file = tmp_path / "words.tab"

    def add(text, status=0, code="eo"):
        file.write_text(text, encoding="utf-16")
        with sources(nltk_data):
            return shell("language", "add", code, file, on=scratch, status=status)

    rows = clean.partition("\n")[2] + "00000001-n\tlemma\t\n"
    assert "not stated" in add("My words\n\noffset;type;word\r\n" + rows.replace("\t", ";")).stdout
    for text, code, message in [
        (clean, "it", "says that its language is epo"),
        (clean + "oops\n", "eo", "line 4"),
        ("", "eo", "has no words"),
        ("00000001-n\tlemma\thundo\n", "eo", "offsets that Princeton's WordNet 3.0 lacks"),
    ]:
        assert message in add(text, 1, code).stderr
    assert "always there" in add(clean, 2, "en").stderr and "BCP 47" in add(clean, 2, "French").stderr
    assert synsets(wordwalk.open(scratch), "hundojn@eo") == ["dog.n.01"]


def test_without_princetons_offsets_nothing_is_guessed(scratch, nltk_data, shell, tmp_path, monkeypatch):
    def unreachable(*_):
        raise wordwalk.InputError("Cannot download it.")

    monkeypatch.setattr("wordwalk.build.languages.sources.download", unreachable)
    monkeypatch.setattr(nltk.data, "path", [str(nltk_data)])
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert "index.sense is needed" in shell("language", "add", "fr", on=scratch, status=1).stderr
    assert wordwalk.open(scratch).info()["languages"] == []


def lmf(code, words):
    entries = "".join(
        f'<LexicalEntry id="w{number}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
        f'<Sense id="s{number}" synset="{ili}x"/></LexicalEntry>'
        for number, (word, ili) in enumerate(words.items())
    )
    concepts = "".join(f'<Synset id="{ili}x" ili="{ili}" partOfSpeech="n"/>' for ili in set(words.values()))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
        f'<LexicalResource><Lexicon id="x" label="Mine" language="{code}" email="" license="CC0" version="1">'
        f"{entries}{concepts}</Lexicon></LexicalResource>\n"
    )


def test_interlingual_ids_and_learned_rules_on_the_real_wordnet(real, without, sql, tmp_path, monkeypatch):
    """The four ids are those of the Global WordNet Association. Debian's copy has other offsets for the last two."""
    known = {"cane": ("i46360", "dog.n.01"), "presto": ("i18664", "quickly.r.01")}
    known |= {"correre": ("i31347", "run.v.01"), "caldo": ("i6824", "hot.a.01")}
    numbered = "select name, 'i' || row_number() over (order by strpos('arvn', pos), byte_offset) from synsets"
    ilis = dict(sql(real, numbered))
    taught = """
        nazione:state.n.04 stazione:station.n.01 creazione:creation.n.01 relazione:relation.n.01
        vibrazione:vibration.n.01 creare:make.v.03 vibrare:vibrate.v.01 decorazione:decoration.n.01
        ondeggiazione:wave.n.01 felice:happy.a.01 infelice:unhappy.a.01 utile:useful.a.01 inutile:useless.a.01
        certo:certain.a.02 incerto:uncertain.a.02 capace:capable.a.01 incapace:incapable.a.01 fedele:faithful.a.01
        infedele:unfaithful.a.01 visibile:visible.a.01 tavolo:table.n.02 onesto:honest.a.01
        attivo:active.a.03 inattivo:inactive.a.09 finito:finite.a.01 infinito:infinite.a.01
        diretto:direct.a.01 indiretto:indirect.a.02
    """
    words = {word: ili for word, (ili, _) in known.items()} | {
        pair.split(":")[0]: ilis[pair.split(":")[1]] for pair in taught.split()
    }
    (tmp_path / "it.xml").write_text(lmf("it", words))
    monkeypatch.setattr("wordwalk.build.languages.words._FORMS", 100)
    index = without(real)
    assert index.add_language("it", [tmp_path / "it.xml"])["sources"][0]["licence"] == "CC0"
    assert {word: synsets(index, f"{word}@it") for word in known} == {word: [name] for word, (_, name) in known.items()}
    assert [index.read(word, lang="it").note for word in ("ondeggiare", "simulazione", "invisibile")] == [
        "ondeggiare read as ondeggiazione",
        "simulazione read as English simulation",
        "invisibile read as the opposite of visibile",
    ]
    assert [reading.nodes for reading in index.readings("intavolo", "disonesto", lang="it")] == [(), ()]
