"""What a query's tokens say: which of them are words or entries, which are denied, and what must not be added."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from wordwalk.lexicon.english import CONTRACTED_NOT, DENIES_NOUN
from wordwalk.lexicon.units import FUNCTION_KINDS, Unit
from wordwalk.search.query import Token
from wordwalk.text.dictionary import Dictionary, Word
from wordwalk.text.mentions import PLAIN_MARKS

# A word may be wrapped in punctuation, and may name its part of speech. Digits, or marks inside it or a sign before it,
# make it a code or an operator.
_WORD = re.compile(r"[(\[]*([^\W\d_]+(?:[-'’][^\W\d_]+)*)(#[nvar])?[)\],.;:!?]*")
_PIECE = re.compile(r"[^\W_]+")
_DENYING_AFFIX = re.compile(r"^non?-(?=\w)|(?<=\w)-free$")
# Before these, `free` is a price: `sofa free shipping`.
_FREE_THINGS = {"shipping", "delivery", "postage", "returns", "assembly", "installation", "download", "trial", "online"}
# A word's place in a query says little, so a part of speech with less of its use than this is in doubt: `animal print`.
_LEAST_POS_SHARE = {"n": 0.1, "v": 0.25, "a": 0.4, "r": 0.25}


class Part(NamedTuple):
    """A token, or the tokens of one entry. Only a part that may be expanded has words."""

    text: str
    start: int
    end: int
    tokens: tuple[Token, ...]
    words: tuple[Word, ...] = ()
    # The kind of its unit, such as `joined` for a compound that was written apart.
    kind: str = "code"

    @property
    def is_function(self) -> bool:
        return self.kind in FUNCTION_KINDS


def searched_text(token: Token) -> str:
    """A token without the part of speech that it names."""
    found = _WORD.fullmatch(token.text) if "#" in token.text else None
    return token.text[: found.start(2)] + token.text[found.end(2) :] if found and found[2] else token.text


class PartReader:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary

    def is_noun(self, text: str) -> bool:
        """Whether a word is likeliest a noun. One that WordNet lacks is taken for a name."""
        form = text.lower().strip("()[],.;:!?")
        return (
            bool(form)
            and not self._dictionary.is_function(form)
            and _likeliest_pos(self._dictionary.words(form)) == "n"
        )

    def parts(self, query: str, runs: Iterable[Sequence[Token]]) -> list[Part]:
        # Each piece has its token, and the word in that. A comma keeps two words from making an entry.
        pieces: list[str] = []
        owners: list[tuple[Token, Token]] = []
        for run in runs:
            for token in run:
                found = _WORD.fullmatch(token.text)
                word = Token(found[1], token.start + found.start(1), token.start + found.end(1)) if found else token
                text = word.text.translate(PLAIN_MARKS) if found or token.text.isalnum() else "0"
                cut = [f" {text[:-2]}", text[-2:]] if text.lower().endswith("'s") else [f" {text}"]
                cut += [found[2]] if found and found[2] else []
                is_parted = owners and (token is run[0] or query[owners[-1][1].end : word.start].strip())
                cut = [",", *cut] if is_parted else cut
                pieces += cut
                owners += [(token, word)] * len(cut)
        units = self._dictionary.reader.units(pieces)
        is_alone = sum(unit.kind not in ("code", "unknown") for unit in units) == 1
        parts = []
        for unit in units:
            tokens, words = zip(*owners[unit.first : unit.end], strict=True)
            text = query[words[0].start : words[-1].end]
            # Capitals throughout mark an acronym or an operator, unless the whole query has them.
            is_plain = not self._negates(text.lower()) and (query.isupper() or not text.isupper())
            meant = self._words(unit, is_alone) if is_plain else ()
            parts.append(Part(text, words[0].start, words[-1].end, tuple(dict.fromkeys(tokens)), meant, unit.kind))
        return parts

    def _words(self, unit: Unit, is_alone: bool) -> tuple[Word, ...]:
        """A word by itself may be any part of speech. One whose tag is in doubt is left as it is."""
        if unit.choice is None or unit.kind == "code":
            return ()
        tagged = self._dictionary.words_of(unit.choice)
        # `mens` is a possessive without its mark, and no plural of the entry `men`, which is a work force.
        if f"{(lemma := tagged[0].lemma)}s" == unit.text.lower() and (owners := self._dictionary.words(lemma, "n")):
            tagged = owners if owners[0].lemma != lemma and tagged[0].pos == "n" else tagged
        if unit.asked_pos or unit.kind == "joined" or len(unit.form.choices) == 1:
            return tagged
        every = self._dictionary.words(unit.form.entry)
        share = sum(word.frequency for word in tagged) / sum(word.frequency for word in every)
        return every if is_alone else tagged if share >= _LEAST_POS_SHARE[unit.choice.pos] else ()

    def _negates(self, form: str) -> bool:
        found = self._dictionary.reader.form(form)
        return bool((found and found.negates) or CONTRACTED_NOT.fullmatch(form))

    def denied(self, query: str, parts: Sequence[Part]) -> Iterator[Part]:
        """The words under a plain negation, as in `not very happy`, `without milk or sugar` and `sugar free`."""
        negation = ""
        blank = Part("", 0, 0, ())
        for before, part, after in zip([blank, *parts], parts, [*parts[1:], blank], strict=False):
            form, following = (near.text.lower().replace("’", "'") for near in (part, after))
            # Punctuation ends a negation's reach, and so does a token that is no word.
            mark = query[part.end : part.end + 1].strip()
            if not mark and self._negates(form):
                negation = form
            elif not mark and form == "free" and following in ("of", "from"):
                negation = "without"
                yield part
            elif not part.words and _DENYING_AFFIX.search(form):
                yield part
            elif (
                form == "free"
                and following not in _FREE_THINGS
                and before.words
                and query[before.end : part.start].isspace()
            ):
                negation = ""
                yield from (before, part)
            elif negation and not part.is_function:
                yield part
                pos = _likeliest_pos(part.words)
                if negation in DENIES_NOUN:
                    goes_on = mark == "," or (not mark and (pos != "n" or following in ("and", "or")))
                else:
                    goes_on = not mark and (pos == "r" or following == "or")
                negation = negation if goes_on else ""

    def banned(self, texts: Iterable[str]) -> set[str]:
        """The keys of what a query excludes or denies. A text may be a list, and may have a boost or a fuzziness."""
        terms = (term for text in texts for term in re.split(r"[/,]|[~^][\d.]*", _DENYING_AFFIX.sub("", text.lower())))
        return {key for term in terms for key in self._keys(term)}

    def _keys(self, text: str) -> set[str]:
        """A term's letters and its base forms', so that `Cell-Phones` and `cellphone` have a key in common."""
        *first, last = _PIECE.findall(text.lower().replace("’", "'").removesuffix("'s")) or [""]
        endings = {last, *(word.lemma for word in self._dictionary.words(last))}
        spellings = {"".join(first) + ending for ending in endings}
        spellings |= {word.lemma for word in self._dictionary.words(" ".join([*first, last]))}
        return {"".join(_PIECE.findall(spelling)) for spelling in spellings} - {""}

    def holds_any(self, term: str, banned: set[str]) -> bool:
        """Whether some of a term's words, or half of a compound such as `wildcat`, have one of these keys."""
        if not banned:
            return False
        pieces = _PIECE.findall(term)
        runs = [" ".join(pieces[first:end]) for first, end in combinations(range(len(pieces) + 1), 2)]
        cuts = ((piece[:cut], piece[cut:]) for piece in pieces for cut in range(3, len(piece) - 2))
        halves = (half for cut in cuts if all(self._dictionary.words(half) for half in cut) for half in cut)
        return any(self._keys(part) & banned for part in chain(runs, halves))


def _likeliest_pos(words: Sequence[Word]) -> str:
    return max(words, key=lambda word: word.frequency).pos if words else "n"
