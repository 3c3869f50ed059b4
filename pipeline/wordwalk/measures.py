"""The table of measures: what each is, which options it takes, and the SQL that defines it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real

from wordwalk.errors import UsageError
from wordwalk.quoting import literal

DEFAULT_MEASURE = "relatedness"
PAPER_MODEL = "paper"
EMBEDDINGS = "embeddings"
MAX_TERM_LENGTH = 200
# Scores are rounded to this many places, so that the order of a sum never shows.
SCORE_PLACES = 9

# Also both SQL and Python. The root of relatedness averages 0.12 for unrelated words, so an embedding's
# cosine is put on that scale, and either can stand in for both.
BLEND_FORMULAS = {
    "embedding_scale": "greatest(0.12 + 0.88 * cosine, 0)",
    "blend": "0.55 * walk + 0.45 * embedded",
}
SEMCOR = "semcor"
# Each is both SQL and Python. The `taxonomy_formula` macro says what the names stand for.
TAXONOMY_FORMULAS = {
    "path": "1 / (distance + 1)",
    "wup": "2 * depth / (2 * depth + distance)",
    "lch": "ln(2 * greatest(height, 1) / (distance + 1))",
    "res": "shared",
    "lin": "1 - (own1 + own2 - 2 * shared) / greatest(own1 + own2, 1e-12)",
    "jcn": "1 / greatest(own1 + own2 - 2 * shared, 1e-6)",
}

# Why a term has no score, in Python and SQL alike. {} is the term.
REASONS = {
    "empty": "a term is empty",
    "long": f"a term is longer than {MAX_TERM_LENGTH} characters",
    "unknown": "unknown word: {}",
    "negated": "a negation has no score, unless it is `not` and a word with an opposite: {}",
    "tag": "no part of speech: {}",
    "not_indexed": "not indexed: {}",
    "uncounted": "not in the corpus: {}",
    "sense": "this model walks a single sense on the spot, which SQL cannot: {}",
}


NOT_PARSED = "The corpus {} is not parsed. Add it as CoNLL-U, or with --parse."
POS_COLUMNS = ("pos", "pos1", "pos2")
# WordNet's own names, then Penn's tags, then the universal ones. MEN writes j for an adjective.
PARTS_OF_SPEECH = {
    tag: pos
    for pos, tags in {
        "n": "n noun nn nns nnp nnps propn",
        "v": "v verb vb vbd vbg vbn vbp vbz aux",
        "a": "a s j adj adjective jj jjr jjs",
        "r": "r adv adverb rb rbr rbs",
    }.items()
    for tag in tags.split()
}


def rounded(score: float) -> float:
    """As DuckDB and numpy round."""
    return round(score * 10.0**SCORE_PLACES) / 10.0**SCORE_PLACES


@dataclass(frozen=True)
class Option:
    default: float | str
    # None marks a name rather than a number.
    bounds: tuple[float, float] | None = None
    # The names to choose from, if not any will do.
    choices: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Measure:
    name: str
    # Measures of one family share a scorer in Python and a template in SQL.
    family: str
    # The SQL call that scores. It may name the options.
    formula: str
    range: str
    description: str
    options: Mapping[str, Option] = field(default_factory=dict)
    directional: bool = False
    # Set for a measure that is a model of its own, scored by cosine.
    model: str | None = None
    # Set for a measure that needs tables of its own rather than walks: the part that holds them.
    tables: str | None = None
    # Why two known terms may still have no score.
    gap: str = ""
    # A word that scores no more than this is no neighbour.
    nothing_shared: float = 0

    @property
    def macro(self) -> str:
        return self.name if self.model or self.family == "blend" else f"{self.name}_similarity"

    @property
    def sql_names(self) -> list[str]:
        return [self.macro, *(f"{self.name}_{suffix}" for suffix in ("pairs", "scores", "ranked"))]

    @property
    def part(self) -> str:
        """The part of the warehouse that it needs, under its default options."""
        return self.tables or f"walks-{self.model or PAPER_MODEL}"

    def call(self, settings: Mapping[str, float | str]) -> str:
        """The formula, with values in place of the options that it names."""
        values = {name: literal(value) for name, value in settings.items()}
        return re.sub(r"'[^']*'|\w+", lambda found: values.get(found[0], found[0]), self.formula)

    def settings(self, given: Mapping[str, object]) -> dict[str, float | str]:
        """Every option's value. One that this measure would ignore is refused."""
        settings = {name: option.default for name, option in self.options.items()}
        for name, value in given.items():
            if name not in self.options:
                takers = [measure.name for measure in measure_table().values() if name in measure.options]
                remedy = f"It is an option of {', '.join(takers)}." if takers else "Leave it out."
                raise UsageError(f"{self.name} takes no {name}. {remedy}")
            if (bounds := self.options[name].bounds) is None:
                settings[name] = str(value)
            elif isinstance(value, Real) and not isinstance(value, bool) and bounds[0] <= float(value) <= bounds[1]:
                settings[name] = float(value)
            else:
                raise UsageError(f"For {self.name}, {name} must be from {bounds[0]:g} to {bounds[1]:g}, not {value}.")
        for name, option in self.options.items():
            if option.choices is not None and settings[name] not in option.choices:
                remedy = f"one of: {', '.join(option.choices)}" if option.choices else "one. Run `wordwalk corpus add`"
                raise UsageError(f"For {self.name}, --{name} must name {remedy}.")
        return settings


def _published(
    name: str, formula: str, range: str, description: str, *, directional: bool = True, **options: Option
) -> Measure:
    options["model"] = Option(PAPER_MODEL)
    floor = -math.inf if "divergence" in formula else 0
    return Measure(name, "walk", formula, range, description, options, directional, nothing_shared=floor)


def _taxonomic(name: str, range: str, description: str, *, informed: bool = False) -> Measure:
    formula = f"walks.taxonomy_scores('_pairs', '_senses', '{name}', {'ic' if informed else literal(SEMCOR)})"
    options = {"ic": Option(SEMCOR)} if informed else {}
    gap = "the terms are not both nouns or both verbs"
    return Measure(name, "senses", formula, range, description, options, tables="taxonomy", gap=gap)


def _of_glosses(name: str, range: str, description: str) -> Measure:
    return Measure(name, "senses", f"walks.{name}_senses('_pairs', '_senses')", range, description, tables="glosses")


_ALL = [
    _published(
        "alpha", "walks.power_product('_pairs', '_entries', alpha, 1 - alpha, 1, 1 / (alpha * (1 - alpha)))",
        "0 to 1 / (α (1 − α))", "Xu's α-similarity of two walks", alpha=Option(0.9, (0.01, 0.99)),
    ),
    _published(
        "zkl", "walks.divergence('_pairs', '_entries', model, 'zkl', gamma)",
        "0 or less", "Zero-KL divergence, negated; an unreachable node costs γ", gamma=Option(30, (1, 1000)),
    ),
    _published(
        "kl", "walks.divergence('_pairs', '_entries', model, 'kl', 1e-12)",
        "-27.7 to 0", "KL divergence, negated; probabilities are floored at 1e-12",
    ),
    _published(
        "skew", "walks.divergence('_pairs', '_entries', model, 'skew', alpha)",
        "ln(1 − α) to 0", "Lee's skew divergence, negated", alpha=Option(0.99, (0.01, 0.999999)),
    ),
    _published(
        "hellinger", "walks.power_product('_pairs', '_entries', 0.5, 0.5, 1, 1)",
        "0 to 1", "Hellinger affinity of two walks", directional=False,
    ),
    _published(
        "cosine", "walks.power_product('_pairs', '_entries', 1, 1, 2, 1)",
        "0 to 1", "Cosine of two walks", directional=False,
    ),
    _taxonomic("path", "0 to 1", "One over the nodes on the shortest route through a common ancestor"),
    _taxonomic("wup", "0 to 1", "Wu and Palmer: the common ancestor's depth, against the senses' own"),
    _taxonomic("lch", "0 to 3.64", "Leacock and Chodorow: the route's length against the taxonomy's height"),
    _taxonomic("res", "0 or more", "Resnik: the information content of the best common ancestor", informed=True),
    _taxonomic("lin", "0 to 1", "Lin: shared information content over the senses' own", informed=True),
    _taxonomic("jcn", "0 to 1,000,000", "Jiang and Conrath: one over the information not shared", informed=True),
    _of_glosses("lesk", "0 or more", "The content words that two definitions share"),
    _of_glosses("extended_lesk", "0 or more", "Banerjee and Pedersen: phrases shared by the glosses of relatives"),
    _of_glosses("vector", "0 to 1", "Patwardhan and Pedersen: the cosine of second-order gloss vectors"),
    _of_glosses("hso", "0 to 16", "Hirst and St-Onge: a short route with few turns"),
]  # fmt: skip
MEASURES = {measure.name: measure for measure in _ALL}


_OWN_MODELS = {
    "relatedness": "Association, as of coffee and cup",
    "similarity": "Interchangeability, as of cup and mug",
}


def _beyond_wordnet(corpora: Sequence[str]) -> list[Measure]:
    # Among several corpora none is the default: a guess would give wrong scores silently.
    corpus = {"corpus": Option(corpora[0] if len(corpora) == 1 else "", choices=tuple(corpora))}
    weighting = {"weighting": Option("ppmi", choices=("ppmi", "pmi", "frequency", "binary"))}
    part, gap = f"corpus-{corpora[0] if corpora else ''}", "a word has no context in the corpus"
    return [
        Measure(
            "window", "corpus", "walks.corpus_scores('_pairs', 'window', corpus, weighting)",
            "0 to 1; from -1 with pmi", "Cosine of the words nearby in your corpus", corpus | weighting,
            tables=part, gap=gap,
        ),
        Measure(
            "dependency", "corpus", "walks.corpus_scores('_pairs', 'dependency', corpus, 'ppmi')", "0 to 1",
            "Lin's measure over the dependency triples of your corpus", corpus, tables=part, gap=gap,
        ),
        Measure(
            "blend", "blend", "", "0 to 1", "relatedness joined with an embedding, also for words outside WordNet",
            tables=EMBEDDINGS, gap="neither WordNet nor the embedding has both terms",
        ),
    ]  # fmt: skip


def measure_table(models: Iterable[str] = (), corpora: Sequence[str] = ()) -> dict[str, Measure]:
    """A measure for each of our models and of `models` that are scored by cosine, then the fixed measures."""
    described = _OWN_MODELS | {model: f"Cosine in your model {model}" for model in models if model not in _OWN_MODELS}
    return (
        {
            model: Measure(model, "walk", "walks.walk_cosine('_pairs', '_entries')", "0 to 1", description, model=model)
            for model, description in described.items()
        }
        | MEASURES
        | {measure.name: measure for measure in _beyond_wordnet(corpora)}
    )
