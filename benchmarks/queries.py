"""Times every query through the shell, Python and SQL, small and large, beside its peer."""

import gc
import random
import shlex
import statistics
import sys
import tempfile
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
from nltk.corpus import brown, reuters, wordnet, wordnet_ic
from pyarrow import csv

import wordwalk
from harness import BIN, arguments, print_row, random_words, run_measured, seconds
from peer import best_score
from reference import model_matrix, point_starts
from wordwalk.evaluation.ratings import read_rated

given = arguments(__doc__, men="MEN", simverb="SimVerb", only="Run only the section of this name")
WAREHOUSE = given.warehouse.resolve()
SCRATCH = tempfile.TemporaryDirectory()
index = wordwalk.open(WAREHOUSE)
rated = [read_rated(path) for path in (given.men, given.simverb)]
WORDS = sorted(
    {term.partition("#")[0] for pairs in rated for term in pairs.firsts.to_pylist() + pairs.seconds.to_pylist()}
)
WORDS = [word for word in WORDS if index.session.terms.read(word).nodes]
DESCRIPTION = "a {} for the {} of a {} with {}"
random.seed(0)


def random_pairs(count, words=WORDS):
    return list(zip(random.choices(words, k=count), random.choices(words, k=count), strict=True))


def pair_table(pairs):
    return pa.table(list(zip(*pairs, strict=True)), ["word1", "word2"])


def pair_file(pairs):
    csv.write_csv(pair_table(pairs), path := Path(SCRATCH.name, "pairs.csv"))
    return path


def peer_rate(*measure, **options):
    """Pairs a second, once NLTK has loaded and cached every word's synsets."""
    pairs = random_pairs(1500)
    for word in WORDS:
        best_score(word, "entity", *measure, **options)
    return len(pairs) / seconds(lambda: [best_score(*pair, *measure, **options) for pair in pairs])


def shell(*command):
    return run_measured(BIN / "wordwalk", *command, "--warehouse", WAREHOUSE)


def print_rate(job, count, taken, peer, memory=None):
    ours = f"{count / taken:,.0f}/s" + (f", {memory:,.0f} MiB" if memory else "")
    print_row(job, ours, f"{peer:,.0f}/s", f"{count / taken / peer:,.1f}")


def time_loops(measure, *peer, **options):
    """Each word once, then the same pairs again. Both sides have loaded, and have cached no word."""
    words = random.sample(WORDS, len(WORDS))
    pairs, fresh = list(zip(words[::2], words[1::2], strict=False)), wordwalk.open(WAREHOUSE)

    def loop():
        for pair in pairs:
            try:  # noqa: SIM105 - suppress would be timed too
                fresh.score(*pair, measure)
            except wordwalk.NoScore:
                pass

    fresh.score("entity", "thing", measure)
    wordnet._synset_offset_cache.clear()
    for state in ("new", "cached"):
        rate = len(pairs) / seconds(lambda: [best_score(*pair, *peer, **options) for pair in pairs])
        print_rate(f"`{measure}`: Python loop, {state} words", len(pairs), seconds(loop), rate)


def time_batches(measure, peer, count=100_000, interfaces=("shell", "Python", "SQL")):
    pairs, job = random_pairs(count), f"`{measure}`: {count:,} pairs"
    if "shell" in interfaces:
        taken, memory = shell("pairs", pair_file(pairs), "--measure", measure)
        print_rate(f"{job}, shell", count, taken, peer, memory)
    if "Python" in interfaces:
        print_rate(f"{job}, Python", count, seconds(lambda: wordwalk.open(WAREHOUSE).score_pairs(pairs, measure)), peer)
    if "SQL" in interfaces:
        with duckdb.connect(WAREHOUSE / "walks.db", read_only=True) as connection:
            connection.execute("set enable_progress_bar = false")
            connection.register("given", pair_table(pairs))
            print_rate(
                f"{job}, SQL", count, seconds(lambda: connection.sql(f"from {measure}_pairs('given')").fetchall()), peer
            )


def start_up():
    peer = min(
        run_measured(sys.executable, Path(__file__).with_name("peer.py"), "furnace", "stove")[0] for _ in range(2)
    )
    for command in (
        ["score", "furnace", "stove"],
        ["neighbors", "happy"],
        ["neighbors", "happy", "-k", "500"],
        ["neighbors", "wireless mouse"],
        ["neighbors", "happy", "--pos", "v"],
        ["senses", "geese"],
        ["explain", "moon", "satellite"],
        ["expand", "cheap car repair"],
    ):
        taken, memory = sorted(shell(*command) for _ in range(5))[2]
        print_row(
            f"New process: `{shlex.join(command)}`",
            f"{taken:.2f} s, {memory:.0f} MiB",
            f"{peer:.2f} s",
            f"{peer / taken:.1f}",
        )
    for query in (
        "select relatedness('furnace', 'stove')",
        "from neighbors('happy')",
        "from neighbors('wireless mouse')",
    ):
        taken = statistics.median(
            run_measured(BIN / "duckdb", "-readonly", WAREHOUSE / "walks.db", query)[0] for _ in range(5)
        )
        print_row(f"New DuckDB shell: `{query}`", f"{taken:.2f} s", f"{peer:.2f} s", f"{peer / taken:.1f}")


def walks():
    time_loops("relatedness")
    time_batches("relatedness", WUP, 1000)
    time_batches("relatedness", WUP)
    for measure in ("similarity", "alpha", "zkl"):
        time_batches(measure, WUP, 10_000, ["Python"])
    words = random_words(index, 2000 - len(WORDS)) + WORDS
    print_rate("`matrix` of 2,000 words", 2000**2, seconds(lambda: wordwalk.open(WAREHOUSE).matrix(words)), WUP)


def whole_vocabulary():
    words = random_words(index, 200_000)
    for count in (100_000, 1_000_000):
        taken, memory = shell("pairs", pair_file(random_pairs(count, words)))
        print_rate(f"{count:,} pairs of any words, shell", count, taken, WUP, memory)
    phrases = [" ".join(pair) for pair in random_pairs(200_000)]
    taken, memory = shell("pairs", pair_file(zip(phrases[::2], phrases[1::2], strict=True)))
    print_rate("100,000 pairs of two-word phrases, shell", 100_000, taken, WUP, memory)


def neighbors():
    from gensim.models import KeyedVectors

    words = random_words(index, 200_000)
    vectors = KeyedVectors(300)
    vectors.add_vectors(words, np.random.default_rng(0).standard_normal((len(words), 300), np.float32))
    vectors.most_similar(words[0])
    fresh = wordwalk.open(WAREHOUSE)
    # Tables load piece by piece, as other words are asked about.
    for loading in random.sample(words, 300):
        fresh.neighbors(loading)
        fresh.readings(f"{loading} mouse")
    for loading in ("wireless mouse", "cheap car"):
        fresh.neighbors(loading, pos="v")
    # Otherwise whichever side sets off a full collection pays for searching NLTK's objects.
    gc.freeze()

    def compare(job, terms, k=10, ask=" ".join, **filters):
        """gensim has no filter, and takes a phrase as a list of words."""
        ours = seconds(lambda: [fresh.neighbors(ask(term), k, **filters) for term in terms])
        peer = len(terms) / seconds(lambda: [vectors.most_similar(list(term), topn=k) for term in terms])
        print_rate(f"`neighbors`, {job}, Python (peer: gensim)", len(terms), ours, peer)

    def new_words(among=words):
        return [[word] for word in random.sample(among, 200)]

    common = [word for word in WORDS if word in vectors and index.readings(f"{word} {word}")[0].nodes]
    compare("k = 10", new_words())
    compare("k = 500", new_words(), 500)
    compare("of a phrase", random_pairs(200, common))
    compare("verbs only", new_words(), pos="v")
    compare("near two words", random_pairs(200, common), ask=list)
    compare("away from a word", new_words(), minus=["money"])
    compare(
        "of a description", [random.sample(common, 4) for _ in range(200)], ask=lambda parts: DESCRIPTION.format(*parts)
    )
    compare("by sense", new_words(common), by_sense=True)
    for _ in range(2):
        fresh.neighbors("dog", within=WORDS)
    compare(f"within {len(WORDS):,} words", new_words(), within=WORDS)


def taxonomy():
    counts = wordnet_ic.ic("ic-semcor.dat")
    for measure in ("path", "wup", "lch", "res", "lin", "jcn"):
        informed = [counts] * (measure in ("res", "lin", "jcn"))
        peer = WUP if measure == "wup" else peer_rate(f"{measure}_similarity", *informed, parts_of_speech="nv")
        time_loops(measure, f"{measure}_similarity", *informed, parts_of_speech="nv")
        time_batches(measure, peer, interfaces=("shell", "Python", "SQL") if measure == "wup" else ["Python"])


def glosses():
    for measure, count in {"lesk": 100_000, "vector": 100_000, "extended_lesk": 10_000, "hso": 10_000}.items():
        time_batches(measure, WUP, count, ["Python"])


def text():
    """The peer of disambiguation is one walk for each word, as UKB makes: 30 steps of power iteration."""
    prose = " ".join(" ".join(words) for words in brown.sents()[:2500])
    transitions = model_matrix(index, "relatedness")
    start = point_starts(transitions.shape[0], [0])[:, 0]
    peer = 1 / seconds(lambda: [0.15 * start + 0.85 * (transitions @ start) for _ in range(30)])
    fresh = wordwalk.open(WAREHOUSE)
    found = []
    taken = seconds(lambda: found.extend(fresh.disambiguate(prose)))
    print_rate("`disambiguate`, content words, Python (peer: a walk a word)", len(found), taken, peer)
    corpus = " ".join([*brown.words(), *reuters.words()])
    for size in (1, 10):
        (path := Path(SCRATCH.name, "text.txt")).write_text(corpus[: size * 1_000_000])
        taken, memory = shell("disambiguate", "--file", path)
        print_row(f"`disambiguate`, {size} MB, shell", f"{taken:.0f} s, {memory:,.0f} MiB", "", "")


WUP = peer_rate()
print_row("Job", "wordwalk", "Peer", "Ratio")
for section in (start_up, walks, whole_vocabulary, neighbors, taxonomy, glosses, text):
    if given.only is None or section.__name__ in str(given.only).split(","):
        section()
