"""What a caller may ask: the parameters and bodies of the routes, and their limits.

`Index` checks each value, so that a mistake gets the shell's message. Only types and sizes are checked here.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired, Self, TypedDict

from pydantic import BaseModel, ConfigDict, Field, SkipValidation, create_model, model_validator

from wordwalk.index import DEFAULT_MEASURE, Index

MAX_BODY, MAX_ADDRESS = 16_000_000, 60_000
MAX_K = 1000
MAX_PAIRS, MAX_CELLS, MAX_EXACT = 200_000, 1_000_000, 100
MAX_SIDE, MAX_CLUSTERED = 100_000, 200
MAX_TEXT, MAX_TOKENS = 200_000, 50_000
# A question with more scores or characters than these waits its turn among the heavy ones.
_LIGHT_SCORES, _LIGHT_TEXT = 400, 2000
_CLOSED = ConfigDict(extra="forbid", allow_inf_nan=False)
_MEASURES = Index.known_measures()
_OPTIONS = {name: option for measure in _MEASURES for name, option in measure.options.items()}

Term = Annotated[
    str, Field(description="A word, a phrase or a sense, such as dog, dog#n or chien@fr.", examples=["dog"])
]
Words = Annotated[list[str | None], Field(max_length=MAX_SIDE, fail_fast=True, examples=[["dog", "cat"]])]
Lang = Annotated[str | None, Field(description="The language of terms that name none.")]
Pos = Annotated[str | None, Field(description="Only this part of speech.", examples=list("nvar"))]
Count = Annotated[int, Field(le=MAX_K, json_schema_extra={"minimum": 0})]


class Question(BaseModel):
    model_config = _CLOSED

    def keywords(self) -> dict[str, Any]:
        """What was given, as arguments of `Index`."""
        return {name: value for name in self.model_fields_set if (value := getattr(self, name)) is not None}

    def is_heavy(self, index: Index) -> bool:
        return False


def _option_field(name: str) -> tuple[Any, Any]:
    """Of an option that names a file, only the default may be given."""
    option = _OPTIONS[name]
    if option.names_file:
        return Literal[option.default] | None, Field(None, description="The server opens no file, so this is fixed.")
    return (float if option.bounds else str) | None, Field(None, description=option.help)


if TYPE_CHECKING:
    _WithOptions = Question
else:
    _WithOptions = create_model("Options", __base__=Question, **{name: _option_field(name) for name in _OPTIONS})


class Measured(_WithOptions):
    measure: str = Field(DEFAULT_MEASURE, examples=[measure.name for measure in _MEASURES])
    lang: Lang = None

    def scans(self, index: Index) -> bool:
        """Whether the measure has no stored vectors to multiply or search, and so must go pair by pair."""
        measure = index.measure(self.measure)
        return not (measure.model or measure.has_sources)


class Scored(Measured):
    exact: bool = Field(False, description=f"Walk on the spot, for at most {MAX_EXACT} scores.")
    strict: bool = Field(False, description="Give no score to a term of which a word would be left out or guessed.")

    @property
    def size(self) -> int:
        return 1

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if self.size > (limit := self._limit()):
            raise ValueError(f"That is {self.size:,} scores, and the limit for it is {limit:,}. Ask in several parts")
        return self

    def _limit(self) -> int:
        is_quick = any(its.name == self.measure and (its.model or its.has_sources) for its in _MEASURES)
        return MAX_EXACT if self.exact else MAX_CELLS if is_quick else MAX_PAIRS

    def is_heavy(self, index: Index) -> bool:
        return self.exact or self.size > _LIGHT_SCORES


class ScoreQuestion(Scored):
    a: Term
    b: Term


class TaggedPair(TypedDict):
    word1: str | None
    word2: str | None
    pos: NotRequired[str | None]
    pos1: NotRequired[str | None]
    pos2: NotRequired[str | None]
    lang1: NotRequired[str | None]
    lang2: NotRequired[str | None]


class PairsQuestion(Scored):
    # `Index` checks each pair, and checking them here too would take a quarter as long as scoring them.
    pairs: list[SkipValidation[tuple[str | None, str | None] | TaggedPair]] = Field(
        max_length=MAX_PAIRS, examples=[[["dog", "cat"]]]
    )
    pos: Pos = None

    @property
    def size(self) -> int:
        return len(self.pairs)


class MatrixQuestion(Scored):
    words: Words
    others: Words | None = Field(None, description="The columns. By default they are the words again.")

    @property
    def size(self) -> int:
        return len(self.words) * len(self.words if self.others is None else self.others)


class ClustersQuestion(Measured):
    words: list[str] = Field(max_length=MAX_CLUSTERED, fail_fast=True, examples=[["dog", "shoe", "cat"]])

    def is_heavy(self, index: Index) -> bool:
        return len(self.words) ** 2 > _LIGHT_SCORES and self.scans(index)


class NeighborsQuestion(Measured):
    word: list[Term] = Field(description="A term or a description. Repeat it for several to be near.")
    k: Count = 10
    pos: Pos = None
    antonyms: bool = True
    rank: str = Field("familiar", json_schema_extra={"enum": ["familiar", "score"]})
    minus: list[Term] = Field([], description="Terms to keep away from.")
    within: list[Term] | None = Field(None, description="The words or tags to choose from.")
    by_sense: bool = False
    to: str | None = Field(None, description="The language of the answer.")

    def is_heavy(self, index: Index) -> bool:
        return self.scans(index) or len(self.within or ()) > _LIGHT_SCORES or (self.by_sense and self.k > 25)


class WordQuestion(Question):
    word: Term
    lang: Lang = None


class CompleteQuestion(Question):
    prefix: str = Field("", examples=["do"])
    k: Count = 10
    lang: Lang = None


class ExplainQuestion(Measured):
    a: Term
    b: Term


class PictureQuestion(ExplainQuestion):
    width: int | None = Field(None, ge=200, le=4000, description="Draw the graph alone, to fit so many pixels.")


class ExpandQuestion(Question):
    query: str = Field(examples=["cheap car repair"])
    k: int = Field(5, description="The most terms to add for each word.")
    corpus: str | None = Field(None, description="Add only words of this corpus.")
    operators: bool = Field(False, description="Keep AND, OR, NOT, +, - and brackets as syntax.")
    fields: list[str] = Field([], description="With operators, the fields that a query may name.")

    def is_heavy(self, index: Index) -> bool:
        return len(self.query) > _LIGHT_TEXT


class ElasticsearchQuestion(ExpandQuestion):
    field: str = Field(description="The field to search.", examples=["body"])


class TextQuestion(Question):
    text: (
        Annotated[str, Field(max_length=MAX_TEXT)]
        | Annotated[list[list[str]], Field(max_length=MAX_TOKENS, fail_fast=True)]
    ) = Field(
        description="Plain text, or tokens as [text, tag] or [text, tag, lemma].", examples=["The dog chased a cat"]
    )
    measure: str = Field(DEFAULT_MEASURE, examples=[DEFAULT_MEASURE, "blend"])

    def is_heavy(self, index: Index) -> bool:
        return len(self.text) > _LIGHT_TEXT
