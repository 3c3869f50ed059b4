"""The routes. Each calls one method of `Index`, and gives what the shell's --json prints."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Query, Request

from wordwalk.index import Explanation, Index
from wordwalk.web import answers, questions
from wordwalk.web.replies import SVG, Reply, json_reply, table_reply


def _served(request: Request) -> Index:
    index: Index = request.app.state.desk.index
    return index


Served = Annotated[Index, Depends(_served)]
type Endpoint = Callable[..., Reply]


class Route(NamedTuple):
    method: str
    endpoint: Endpoint
    # The type of its JSON. A picture has none.
    answer: Any
    # Whether most calls take less time than handing them to a thread would.
    is_look_up: bool

    @property
    def path(self) -> str:
        return f"/api/{self.endpoint.__name__}"


ROUTES: list[Route] = []


def _route(method: str, answer: Any, *, is_look_up: bool = False) -> Callable[[Endpoint], Endpoint]:
    def register(endpoint: Endpoint) -> Endpoint:
        ROUTES.append(Route(method, endpoint, answer, is_look_up))
        return endpoint

    return register


@_route("GET", answers.Score, is_look_up=True)
def score(index: Served, asked: Annotated[questions.ScoreQuestion, Query()]) -> Reply:
    """How close two terms are. With no score, the status is 404, and the answer has the reason."""
    details = index.score_details(**asked.keywords())
    return json_reply(details, HTTPStatus.NOT_FOUND if details["score"] is None else HTTPStatus.OK)


@_route("GET", list[answers.Neighbor], is_look_up=True)
def neighbors(index: Served, asked: Annotated[questions.NeighborsQuestion, Query()]) -> Reply:
    """The words closest to a term, a description or several terms."""
    return json_reply([neighbor._asdict() for neighbor in index.neighbors(**asked.keywords())])


@_route("POST", list[answers.ScoredPair])
def pairs(index: Served, asked: questions.PairsQuestion) -> Reply:
    """A row for each pair, in order, with its score or the reason that it has none."""
    table = index.score_pairs(**asked.keywords())
    names = {name: f"{asked.measure}_{name}" for name in ("score", "source") if name in table.column_names}
    return table_reply(table.rename_columns(names))


@_route("POST", answers.Matrix)
def matrix(index: Served, asked: questions.MatrixQuestion) -> Reply:
    """The score of each word with each other."""
    others = asked.words if asked.others is None else asked.others
    return json_reply({"words": asked.words, "others": others, "scores": index.matrix(**asked.keywords()).tolist()})


@_route("GET", list[answers.Expansion])
def expand(index: Served, asked: Annotated[questions.ExpandQuestion, Query()]) -> Reply:
    """A query's own tokens, then weighted terms for the senses that it means."""
    return json_reply([term._asdict() for term in index.expand(**asked.keywords())])


@_route("GET", str)
def lucene_query(index: Served, asked: Annotated[questions.ExpandQuestion, Query()]) -> Reply:
    """The expansion of a query in Lucene's syntax."""
    return json_reply(index.lucene_query(**asked.keywords()))


@_route("GET", dict[str, Any])
def elasticsearch_query(index: Served, asked: Annotated[questions.ElasticsearchQuestion, Query()]) -> Reply:
    """The expansion of a query as the body of a search, in Elasticsearch or OpenSearch."""
    return json_reply(index.elasticsearch_query(**asked.keywords()))


@_route("POST", list[answers.Annotation])
def disambiguate(index: Served, asked: questions.TextQuestion) -> Reply:
    """The sense of each content word of a text."""
    return json_reply([annotation.as_json() for annotation in index.disambiguate(**asked.keywords())])


@_route("GET", list[answers.Sense])
def senses(index: Served, asked: Annotated[questions.WordQuestion, Query()]) -> Reply:
    """The senses that a term may mean, the likeliest first."""
    return json_reply([sense._asdict() for sense in index.senses(asked.word, lang=asked.lang)])


@_route("GET", answers.Reading)
def read(index: Served, asked: Annotated[questions.WordQuestion, Query()]) -> Reply:
    """How a term is read, and what is left out or guessed."""
    reading = index.read(asked.word, lang=asked.lang)
    return json_reply({"read_as": str(reading), "composed": reading.composed, "note": reading.note})


@_route("GET", list[answers.Completion])
def complete(index: Served, asked: Annotated[questions.CompleteQuestion, Query()]) -> Reply:
    """The words that start with a prefix: own terms first, then the best known."""
    return json_reply([word._asdict() for word in index.complete(asked.prefix, asked.k, lang=asked.lang)])


@_route("GET", Explanation)
def explain(index: Served, asked: Annotated[questions.ExplainQuestion, Query()]) -> Reply:
    """Why two terms score as they do."""
    return json_reply(index.explain(**asked.keywords()).as_json())


@_route("GET", None)
def picture(index: Served, asked: Annotated[questions.PictureQuestion, Query()]) -> Reply:
    """An explanation as SVG."""
    keywords = asked.keywords()
    width, why = keywords.pop("width", None), index.explain(**keywords)
    return Reply((why.graph_svg(width) if width else why.svg()).encode(), media_type=SVG)


@_route("POST", answers.Clusters)
def clusters(index: Served, asked: questions.ClustersQuestion) -> Reply:
    """Words ordered so that close ones stand together, with their groups and their matrix."""
    found = index.clusters(**asked.keywords())
    return json_reply(found._asdict() | {"scores": found.scores.tolist()})


@_route("GET", list[answers.Measure])
def measures(index: Served, asked: Annotated[questions.Question, Query()]) -> Reply:
    """Every measure, built or not."""
    return json_reply([measure.as_json() for measure in Index.known_measures(index.path)])


@_route("GET", answers.Contents)
def contents(index: Served, asked: Annotated[questions.Question, Query()]) -> Reply:
    """What the warehouse holds. Unlike `wordwalk info`, it names no file."""
    info = index.info()
    return json_reply(
        {
            "wordnet": info["wordnet"]["version"],
            "measures": [measure.name for measure in index.measures()],
            "languages": [{name: row[name] for name in ("code", "words")} for row in info["languages"]],
            "terms": [{name: row[name] for name in ("name", "terms")} for row in info["terms"]],
            "corpora": [{name: row[name] for name in ("name", "words", "triples")} for row in info["corpora"]],
        }
    )
