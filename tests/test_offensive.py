"""No slur or obscenity is added to a search, and neutral words are. The lists of words are model-labelled."""

import re
import shutil

import nltk
import pyarrow.parquet as pq
import pytest
from wordfreq import zipf_frequency

from miniature import SYNSETS, write_wordnet
from wordwalk.build.usage import store_usage, usage_sources
from wordwalk.build.wordnets import open_wordnet

NEVER = """
shirtlifter homo homophile tribade closet_queen faggot dyke poof sissy
negress mulatto quadroon octoroon golliwog polack goy jewess shylock limey redneck hottentot gypsy gyp squaw_man
mohammedan moslem popish romish papist hindoo yellow_race negro_race kaffir_corn jewfish niggardly
mongolism mongoloid cretin retard retarded mentally_retarded midget harelip deaf-and-dumb gimp
pissed pissed_off crapper crappy fart shitting clit titty boob fanny boner hard-on wank blowjob cock_sucking
jerking_off hand_job get_laid cum bollocks bugger cockup ass-kisser pain_in_the_ass goddamn skank bimbo
"""
# Each word, with a word that shares a synset with it where it is harmless.
ADDABLE = """
gay:homosexual homosexual:gay lesbian:gay_woman sex:sexual_activity breast:bosom vagina:vagina penis:phallus
testicle:testis intercourse:coitus urinate:micturate rape:ravishment kill:defeat god:deity black:blackness jew:hebrew
condom:prophylactic screw:jailer nut:crackpot hoe:hoe cracker:firecracker toilet:lavatory lavatory:toilet
shrimp:prawn spade:spade tart:sourish pansy:viola_tricolor_hortensis intersex:androgyne inuit:eskimo romani:gypsy
cocktail:cocktail snigger:snicker squawk:screech shittimwood:shittim blooper:blunder
"""
# Each everyday word, with a word that shares a synset with it where it is rude.
RUDE_SENSES = "screw:fuck nut:testis cracker:redneck tart:prostitute pansy:sissy frog:gaul taco:wetback bang:fuck"


@pytest.fixture(scope="module")
def addable(real, sql):
    """The words of every synset, for each word that may be added in that sense."""
    rows = sql(
        real,
        "select lemma, flatten(list(lemmas)) from senses anti join withheld_senses using (token, synset) "
        "join synsets using (synset) group by lemma",
    )
    return {lemma: {word.lower() for word in words} for lemma, words in rows}


def test_no_sense_of_a_slur_or_obscenity_may_be_added(real, sql, addable):
    words = set(NEVER.split())
    assert words <= {lemma for (lemma,) in sql(real, "select lemma from senses")}
    assert not words & addable.keys()


def test_neutral_words_may_be_added(addable):
    pairs = [pair.split(":") for pair in ADDABLE.split()]
    assert [word for word, other in pairs if other not in addable.get(word, ())] == []


def test_everyday_words_lose_only_their_rude_senses(addable):
    pairs = [pair.split(":") for pair in RUDE_SENSES.split()]
    assert [word for word, other in pairs if other in addable[word]] == []


@pytest.mark.parametrize("lacking", [[], ["usage"]], ids=["whole", "as the first release built it"])
def test_expansions_and_synonyms_are_polite(real, without, lacking):
    index = without(real, *lacking)
    files = sorted(index.path.iterdir())
    queries = ["gay man", "homosexual", "annoyed", "toilet", "screw", "queer"]
    added = {query: {term for term, _, source, _ in index.expand(query, 50) if source} for query in queries}
    assert added == {query: set() for query in queries} | {"queer": {"curious", "peculiar"}}
    # Listed words need not be everyday ones, so only their being offensive keeps these out.
    listed = [*queries, "shirtlifter", "homo", "pissed", "peeved", "crapper", "lavatory", "have sex"]
    mappings = index.synonyms(0, vocabulary=listed)
    assert {word: mappings.get(word) for word in queries} == dict.fromkeys(queries) | {
        "toilet": ["lavatory"],
        "annoyed": ["peeved"],
    }
    assert sorted(index.path.iterdir()) == files


def test_walks_db_is_polite_too(real, sql):
    candidates = {word for (word,) in sql(real, "select synonym from synonym_candidates")}
    assert "lavatory" in candidates and not candidates & {"shirtlifter", "homo", "pissed", "crapper"}


def test_every_token_has_its_frequency(mini, sql):
    stored = dict(sql(mini, "select word, zipf from tokens left join frequencies using (token)"))
    assert stored == {word: zipf_frequency(word, "en") for word in stored}
    assert stored["dog"] > stored["goose"] > 3


def test_later_wordnets_add_their_marks_by_sense_key(mini, tmp_path, monkeypatch):
    def remarked(label, pointers, gloss):
        return {label: (*SYNSETS[label][:2], SYNSETS[label][2] + pointers, gloss)}

    def withheld():
        store_usage(mini.session.store.folder("lexicon"), tmp_path)
        return pq.read_table(tmp_path / "withheld_senses.parquet", columns=["lemma", "avoid_word"]).to_pylist()

    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    sources = usage_sources()
    assert withheld() == []

    # The new synset comes first, and so moves every offset.
    by_domain = (
        {"slur": ("n", {"ethnic_slur": 0}, [], "a word")} | SYNSETS | remarked("frank", [(";u", "slur")], "food")
    )
    folder = write_wordnet(tmp_path / "corpora/wordnet31", by_domain)
    # The pointer is made to mark only the synset's third word, which is dog.
    data = folder / "data.noun"
    data.write_text(re.sub(r"(;u \d+ n) 0000", r"\1 0301", data.read_text()))
    by_gloss = write_wordnet(tmp_path / "english_wordnet", SYNSETS | remarked("warm", [], "(offensive) somewhat hot"))
    shutil.make_archive(tmp_path / "corpora/english_wordnet", "zip", tmp_path, by_gloss.name)
    (tmp_path / "corpora/wordnet2022.zip").write_text("cut short")

    assert withheld() == [{"lemma": "dog", "avoid_word": False}, {"lemma": "warm", "avoid_word": True}]
    assert usage_sources() == sources | {
        "wordnet31": open_wordnet(folder).checksum,
        "english_wordnet": open_wordnet(by_gloss).checksum,
    }
