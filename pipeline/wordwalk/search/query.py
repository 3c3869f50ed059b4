"""What a search query says, apart from its words' meanings: its tokens, operators, fields and brackets."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

from wordwalk.errors import UsageError

MAX_QUERY = 10_000
_MAX_DEPTH = 32
QUOTES = '"“”'
_OPERAND = rf"(?=[\s(\[{QUOTES}])\s*(?=[^\s)\]])"
_JOINT = re.compile(rf"(AND|OR|&&|\|\|){_OPERAND}")
# A minus before a number is its sign, and a second minus makes an option, as in --force.
_SIGN = re.compile(rf"NOT{_OPERAND}|(?:[!+]|[-−–](?!\d))(?=[\w{QUOTES}(\[#@*])")
_FIELD_NAME = r"\w[\w.]*"
_FIELD = re.compile(rf"({_FIELD_NAME}):(?=[^\s:/)\]])")
# A boost or a slop after a phrase or a group is dropped.
_BOOST = re.compile(r"[~^][\d.]*")
# A quote opens a phrase only at the start of a word, so 24" is in inches.
_PHRASE = re.compile(rf"([{QUOTES}][^{QUOTES}]*[{QUOTES}])(?:{_BOOST.pattern})*")
_OPEN_PHRASE = re.compile(rf"([{QUOTES}].*)", re.DOTALL)
_WORD = re.compile(r"([^\s()\[\]]+)")
_NEXT = re.compile(r"\S")
_PLAIN_TOKEN = re.compile(rf"[(\[+]*(?:\w+:\(*)?[{QUOTES}][^{QUOTES}]*[{QUOTES}]|\S+")
_CLOSING = re.compile(r"[)\],;]*")
_JOINTS = {"&&": "AND", "||": "OR"}


class Token(NamedTuple):
    text: str
    start: int
    end: int


class Clause(NamedTuple):
    """A word, a quoted phrase or a bracketed group, with the operators before it."""

    body: Token | list[Clause]
    # AND, OR or nothing; and +, -, NOT or nothing.
    joint: str = ""
    sign: str = ""
    field: str = ""
    # Where its operators start, where its field or body does, and where it ends.
    start: int = 0
    operand: int = 0
    end: int = 0

    @property
    def is_excluded(self) -> bool:
        return self.sign in ("-", "NOT")


def check_query(query: object) -> None:
    if not isinstance(query, str) or len(query) > MAX_QUERY:
        raise UsageError(f"A query is text of at most {MAX_QUERY:,} characters. Use disambiguate for longer text.")


def checked_fields(fields: Sequence[str], operators: bool) -> Sequence[str]:
    if fields and not operators:
        raise UsageError("Fields are syntax, which a query has only with --operators. Add that option.")
    for field in fields:
        if not isinstance(field, str) or not re.fullmatch(_FIELD_NAME, field):
            raise UsageError(f"{str(field)[:40]!r} is no name of a field. Give letters, digits, _ and dots.")
    return fields


def parse(query: str, fields: Container[str] | None) -> list[Clause]:
    """Reads operators as Lucene does, but never fails: one that lacks its operand is text. None allows every field."""
    return _group(query, 0, fields, 0)[0]


def _group(query: str, at: int, fields: Container[str] | None, depth: int) -> tuple[list[Clause], int]:
    """The clauses up to a closing bracket, and where that ends."""
    if depth > _MAX_DEPTH:
        raise UsageError(f"A query may nest its brackets {_MAX_DEPTH} deep. Take some out.")
    clauses: list[Clause] = []
    while found := _NEXT.search(query, at):
        if found[0] in ")]":
            at = found.end()
            if depth:
                return clauses, at
            continue
        clause = _clause(query, found.start(), bool(clauses), fields, depth)
        clauses += [clause] if clause.body else []
        at = clause.end
    return clauses, len(query)


def _clause(query: str, start: int, may_join: bool, fields: Container[str] | None, depth: int) -> Clause:
    at, joint, sign, field = start, "", "", ""
    if may_join and (found := _JOINT.match(query, at)):
        at, joint = found.end(), _JOINTS.get(found[1], found[1])
    # A hyphen after a bracket or a quote, as in `(re)-use`, is no minus.
    while (found := _SIGN.match(query, at)) and (at > start or not start or query[at - 1] not in f")]{QUOTES}"):
        typed = found[0].strip()
        at, sign = found.end(), typed if typed == "NOT" or (typed == "+" and not sign) else "-"
    operand = at
    if (found := _FIELD.match(query, at)) and (fields is None or found[1] in fields):
        at, field = found.end(), found[1]
    if query[at] in "([":
        inner, end = _group(query, at + 1, fields, depth + 1)
        return Clause(
            inner, joint, sign, field, start, operand, found.end() if (found := _BOOST.match(query, end)) else end
        )
    # A field that is not allowed is text, together with its phrase.
    refused = _FIELD.match(query, at)
    found = _PHRASE.match(query, refused.end() if refused else at)
    found = found or (_OPEN_PHRASE.match(query, at) if sign else None) or _WORD.match(query, at)
    assert found
    return Clause(Token(query[at : found.end(1)], at, found.end(1)), joint, sign, field, start, operand, found.end())


def excluded(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """The outermost excluded clauses. A group that holds nothing else counts as part of them."""
    for clause in clauses:
        if clause.is_excluded:
            yield clause
        elif isinstance(clause.body, list):
            inner = list(excluded(clause.body))
            if inner and inner[0].start == clause.body[0].start and not any(searched(clause.body)):
                inner[0] = inner[0]._replace(start=clause.start)
            yield from inner


def plain_clauses(query: str, is_noun: Callable[[str], bool]) -> list[Clause]:
    """A query in which nothing is syntax: each token as it was typed, but for what the query excludes."""
    clauses: list[Clause] = []
    start = 0
    for clause in excluded(parse(query, None)) if _SIGN.search(query) else ():
        if not _is_english(query, clause, is_noun):
            clauses += [*_plain_tokens(query, start, clause.start), clause]
            closing = _CLOSING.match(query, clause.end)
            start = closing.end() if closing else clause.end
    return clauses + _plain_tokens(query, start, len(query))


def _plain_tokens(query: str, start: int, end: int) -> list[Clause]:
    return [Clause(Token(found[0], *found.span())) for found in _PLAIN_TOKEN.finditer(query, start, end)]


def _is_english(query: str, clause: Clause, is_noun: Callable[[str], bool]) -> bool:
    """In a query all in capitals, a bare NOT is an operator only between nouns, unlike that of FILE NOT FOUND."""
    operand = query[clause.operand : clause.end]
    if not query.isupper() or clause.sign != "NOT" or clause.joint == "AND" or operand[0] in f"({QUOTES}":
        return False
    return not (is_noun("".join(query[: clause.start].split()[-1:])) and is_noun(operand))


def required(clauses: Sequence[Clause]) -> list[bool]:
    """Whether each clause must match. As in Lucene, AND requires the clauses on both its sides."""
    joints = [clause.joint for clause in clauses[1:]]
    return [
        not clause.is_excluded and (clause.sign == "+" or "AND" in (clause.joint, following))
        for clause, following in zip(clauses, [*joints, ""], strict=False)
    ]


def searched(clauses: Sequence[Clause]) -> Iterator[list[Token]]:
    """The tokens that are not excluded, in runs that nothing parts, so that `hot -cat dog` holds no hot dog."""
    run: list[Token] = []
    for clause, is_required in zip(clauses, required(clauses), strict=True):
        stands_apart = is_required or clause.sign or clause.field or isinstance(clause.body, list)
        if run and (stands_apart or clause.joint):
            yield run
            run = []
        if not clause.is_excluded and isinstance(clause.body, list):
            yield from searched(clause.body)
        elif isinstance(clause.body, Token) and not stands_apart:
            run.append(clause.body)
        elif isinstance(clause.body, Token) and not clause.is_excluded:
            yield [clause.body]
    if run:
        yield run


def tokens_of(clause: Clause) -> list[Token]:
    return (
        [clause.body]
        if isinstance(clause.body, Token)
        else [token for inner in clause.body for token in tokens_of(inner)]
    )
