"""The types of the answers, for the OpenAPI description. The tests hold real answers to them."""

from typing import NotRequired, TypedDict

from pydantic import ConfigDict, with_config


class Problem(TypedDict):
    """The shell's message. From /api/score, a pair with no score also has the other fields of a score."""

    reason: str
    suggestions: NotRequired[list[str]]


class Score(TypedDict):
    score: float | None
    reason: str | None
    word1: str
    word2: str
    measure: str
    read_as: list[str | None]
    source: NotRequired[str]


@with_config(ConfigDict(extra="allow"))
class ScoredPair(TypedDict):
    """The score is under the measure's name, as `relatedness_score` or `wup_score`. blend also has `blend_source`."""

    word1: str | None
    word2: str | None
    relatedness_score: NotRequired[float | None]
    similarity_score: NotRequired[float | None]
    reason: str | None
    note: str | None


class Matrix(TypedDict):
    """A row of scores for each of `words`, with a column for each of `others`. /api/pairs says why one is null."""

    words: list[str | None]
    others: list[str | None]
    scores: list[list[float | None]]


class Clusters(TypedDict):
    words: list[str]
    groups: list[int]
    scores: list[list[float | None]]
    unscored: dict[str, str]


class Neighbor(TypedDict):
    word: str
    score: float
    antonym: bool
    synset: NotRequired[str]
    gloss: NotRequired[str]


class Sense(TypedDict):
    synset: str
    sense_key: str
    lemma: str
    pos: str
    sense_number: int
    count: int
    gloss: str
    examples: list[str]
    synonyms: list[str]
    read_as: str


class Reading(TypedDict):
    read_as: str
    composed: bool
    note: str | None


class Completion(TypedDict):
    word: str
    own: bool


class Expansion(TypedDict):
    term: str
    weight: float
    source: str | None
    synset: str | None


class Candidate(TypedDict):
    synset: str
    sense_key: str
    gloss: str
    confidence: float


class Annotation(Candidate):
    """Its span counts Unicode code points, or else tokens, and its end is exclusive."""

    text: str
    start: int
    end: int
    lemma: str
    pos: str
    runners_up: list[Candidate]


class Measure(TypedDict):
    name: str
    range: str
    directional: bool
    options: list[str]
    description: str


class Language(TypedDict):
    code: str
    words: int


class TermSet(TypedDict):
    name: str
    terms: int


class Corpus(TypedDict):
    name: str
    words: int
    triples: int


class Contents(TypedDict):
    """`measures` names those that are built."""

    wordnet: str
    measures: list[str]
    languages: list[Language]
    terms: list[TermSet]
    corpora: list[Corpus]
