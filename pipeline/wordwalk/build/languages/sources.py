"""Finds a language's wordnets, reads them, and keeps them under names for their synsets that hold in any WordNet."""

import hashlib
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from wordwalk.build.lexicon import INTEGER, TEXT, table_of
from wordwalk.build.wordnets import installed_wordnets, open_wordnet
from wordwalk.errors import InputError, UsageError
from wordwalk.io.download import EXTENDED_OMW, OMW, WORDNET, Upstream, download
from wordwalk.io.files import data_folder, open_text
from wordwalk.lexicon.languages import ENGLISH, checked_tag
from wordwalk.lexicon.scripts import foreign_key

# The SHA-256 of the index.sense of Princeton's WordNet 3.0, whose offsets other wordnets use.
PRINCETON_INDEX = "68b3a468cddfd8e92134b9b0624339a02a1b837159243c297c5f138a3d618392"
_MAX_ROWS = 2_000_000
_MAX_WORD = 200
_OFFSET = re.compile(r"(?:^|-)(\d{1,8})-([nvasr])$", re.IGNORECASE)
_ILI = re.compile(r"i\d+")
# `GAP!` says that a language has no word. An exclamation mark before a word says that it is a near fit.
_NO_WORD = re.compile(r"GAP!|PSEUDOGAP!|!+")
_REMARK = re.compile(r"\s*[(\[][^)\]]*[)\]]\s*|^!|(?<=[\u0400-\u04ff])\u0301")
_FORMAT = "Write an offset such as 02084071-n or an id such as i46360, `lemma` and a word on each line, parted by tabs."


class _Source(NamedTuple):
    name: str
    licence: str
    address: str
    # For each sense its word, its synset's offset or ILI, and whether the word is an inflected form.
    rows: list[tuple[str, str | None, str | None, bool]]


def language_code(tag: str) -> str:
    """The shortest BCP 47 code of a language, by any of its names: zh for cmn."""
    import langcodes

    bare = checked_tag(tag)
    if bare is None or (code := _standard(bare)) == ENGLISH:
        raise UsageError("English is always there. Name another language, such as fr.")
    if len(bare) > 3 or not langcodes.tag_is_valid(bare):
        raise UsageError(f"{tag!r} is no language. Give its BCP 47 code, such as fr for French.")
    return code


def _standard(tag: str) -> str:
    import langcodes

    with suppress(ValueError):
        tag = langcodes.standardize_tag(tag, macro=True).partition("-")[0]
    # Norwegian, unless it is said to be Nynorsk, is Bokmål.
    return "nb" if tag == "no" else tag


def aliases(code: str) -> list[str]:
    import langcodes
    from langcodes.data_dicts import NORMALIZED_MACROLANGUAGES

    language = langcodes.Language.get(code)
    names = {code, *(name for name in [*NORMALIZED_MACROLANGUAGES, "no", "nor"] if _standard(name) == code)}
    with suppress(LookupError):
        names |= {language.to_alpha3(), language.to_alpha3(variant="B")}
    return sorted(names)


def keep_language(code: str, files: Sequence[Path], folder: Path) -> dict[str, Any]:
    """Writes `entries` and `concepts`. Without files of the user's, it takes the Open Multilingual Wordnet."""
    sources = [_read(file, code) for file in files] if files else list(_published(code))
    if not sources:
        raise InputError(f"The Open Multilingual Wordnet has no words of {code}. Give a file of your own. {_FORMAT}")
    rows = [(number, *row) for number, source in enumerate(sources) for row in source.rows]
    needs_bridge = any(ili is None for _, _, _, ili, _ in rows)
    concepts = _concepts(_bridge(required=needs_bridge))
    ilis = {offset: ili for offset, ili, _ in concepts}
    entries = {(word, ili or ilis.get(offset or ""), number, is_form) for number, word, offset, ili, is_form in rows}
    known = sorted(entry for entry in entries if entry[1])
    # Nearly no offset of another version is one of 3.0, so a few that fit do so by chance.
    for source in sources:
        misfits = [offset for _, offset, ili, _ in source.rows if not ili and offset not in ilis]
        if len(misfits) > len(source.rows) / 10:
            raise InputError(
                f"{source.name} has {len(misfits):,} of {len(source.rows):,} senses, such as {misfits[0]}, at offsets "
                "that Princeton's WordNet 3.0 lacks. Key it by those offsets, or by interlingual ids."
            )
    used = {ili for _, ili, _, _ in known}
    tables = {
        "entries": table_of(known, {"word": TEXT, "ili": TEXT, "source": INTEGER, "is_form": pa.bool_()}),
        "concepts": table_of([row[1:] for row in concepts if row[1] in used], {"ili": TEXT, "keys": pa.list_(TEXT)}),
    }
    for name, table in tables.items():
        pq.write_table(table, folder / f"{name}.parquet", compression="zstd")
    about = [
        {"name": source.name, "licence": source.licence, "address": source.address}
        | {"words": len({row[0] for row in source.rows}), "senses": len(source.rows)}
        for source in sources
    ]
    return {"sources": about, "aliases": aliases(code), "paths": [str(file.resolve()) for file in files]}


def _bridge(*, required: bool) -> bytes:
    """Princeton's own index.sense. Debian's copy of 3.0 has other offsets for a sixth of the synsets."""
    for path in installed_wordnets():
        with suppress(InputError):
            if hashlib.sha256(content := open_wordnet(path).files["index.sense"]).hexdigest() == PRINCETON_INDEX:
                return content
    if not required:
        return b""
    try:
        # It is kept apart from a download of the default WordNet, or later builds would take it for that.
        return open_wordnet(download(WORDNET, data_folder() / "languages")).files["index.sense"]
    except InputError as error:
        raise InputError(
            "These wordnets name synsets by the offsets of Princeton's WordNet 3.0, so its index.sense is needed. "
            f"Put NLTK's `wordnet` on NLTK's data path, as by `python -m nltk.downloader wordnet`. {error}"
        ) from None


def _concepts(index: bytes) -> list[tuple[str, str, list[str]]]:
    """Each synset's offset, interlingual id and sense keys. The ids number adjectives, adverbs, verbs, then nouns."""
    keys: dict[tuple[int, str], list[str]] = {}
    for key, offset, *_ in map(str.split, index.decode().splitlines()):
        keys.setdefault(("arvn".index("nvara"[int(key.rpartition("%")[2][0]) - 1]), offset), []).append(key)
    return [
        (f"{offset}-{'arvn'[pos]}", f"i{number}", keys[pos, offset])
        for number, (pos, offset) in enumerate(sorted(keys), 1)
    ]


def _published(code: str) -> Iterator[_Source]:
    for upstream in (OMW, EXTENDED_OMW):
        for file in _tab_files(_located(upstream)):
            if (named := re.fullmatch(r"wn-\w+-([a-z]{3})\.tab", file.name)) and _standard(named[1]) == code:
                with tempfile.TemporaryDirectory() as scratch, file.open("rb") as packed:
                    with (copy := Path(scratch, file.name)).open("wb") as written:
                        shutil.copyfileobj(packed, written)
                    # The name says the language, since the header of Wiktionary's Arabic has a slip.
                    if (source := _read_tab(copy, None)).rows:
                        yield source


def _located(upstream: Upstream) -> Path:
    import nltk

    names = (upstream.name, upstream.file_name)
    for path in (Path(root, "corpora", name) for root in nltk.data.path for name in names):
        with suppress(OSError):
            if path.exists():
                return path
    try:
        return download(upstream, data_folder() / "languages")
    except InputError as error:
        raise InputError(f"{error} Or put NLTK's `{upstream.name}` on NLTK's data path.") from None


def _tab_files(path: Path) -> list[Path] | list[zipfile.Path]:
    if path.is_dir():
        return sorted(path.glob("*/wn-*.tab"))
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile:
        raise InputError(f"{path} is no sound zip. Delete it, or fetch it again.") from None
    return [zipfile.Path(archive, name) for name in sorted(archive.namelist()) if re.search(r"/wn-[^/]*\.tab$", name)]


def _read(path: Path, code: str) -> _Source:
    name = path.name.lower()
    source = _read_lmf(path, code) if re.search(r"\.(xml|xml\.gz|xz|tar\.gz)$", name) else _read_tab(path, code)
    if not source.rows:
        raise InputError(f"{path} has no words of {code}. {_FORMAT}")
    return source


def _words(written: str) -> set[str]:
    """A lemma without its remarks. `习惯+的` is listed with its ending and without."""
    if _NO_WORD.fullmatch(written := written.strip()):
        return set()
    word = foreign_key(_REMARK.sub(lambda remark: " " * (len(remark[0]) > 1), written))
    stem, _, ending = word.partition("+")
    words = {stem, stem + ending} if ending and not ending.isascii() else {word}
    return {word for word in words if 0 < len(word) <= _MAX_WORD}


def _offset(text: str) -> str | None:
    found = _OFFSET.search(text.strip())
    return found and f"{int(found[1]):08d}-{found[2].lower().replace('s', 'a')}"


def _synset(cell: str) -> tuple[str | None, str | None]:
    """The offset or the interlingual id by which a line names its synset."""
    return _offset(cell), cell.lower() if _ILI.fullmatch(cell.lower()) else None


def _read_tab(path: Path, code: str | None) -> _Source:
    """OMW's format. Its first line names the wordnet, its language, its address and its licence."""
    source = _Source(path.name, "not stated", "", [])
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            separator = next((mark for mark in "\t;," if mark in line), None)
            cells = [cell.strip().strip('"') for cell in line.lstrip().split(separator, 3 if separator else 2)]
            if cells and cells[0].startswith("#") and len(cells) == 4 and not source.rows:
                source = _Source(cells[0].lstrip("# "), cells[3].rstrip(";,") or "not stated", cells[2], [])
                if code and _standard(cells[1]) != code:
                    raise InputError(f"{path} says that its language is {cells[1][:20]}, not {code}. Add it as that.")
            elif not any(cells) or cells[0].startswith("#") or not (source.rows or any(_synset(cells[0]))):
                continue
            elif len(cells) < 3 or not any(synset := _synset(cells[0])) or len(source.rows) > _MAX_ROWS:
                problem = f"a wordnet has at most {_MAX_ROWS:,} senses." if len(source.rows) > _MAX_ROWS else _FORMAT
                raise InputError(f"{path}, line {number}: {problem}")
            elif kind := re.fullmatch(r"(?:(\w+):)?lemma(:brokenplural)?", cells[1].lower()):
                source.rows.extend((word, *synset, bool(kind[2])) for word in _words(cells[2]))
    return source


def _read_lmf(path: Path, code: str) -> _Source:
    """A synset is known by its interlingual id, or else by the offset that ends the id of one of OMW's."""
    import wn.lmf
    import wn.project

    try:
        files = (package.resource_file() for package in wn.project.iterpackages(path) if package.type == "wordnet")
        every: list[Any] = [lexicon for file in files for lexicon in wn.lmf.load(file, None)["lexicons"]]
    # wn checks the required attributes by assertions.
    except (wn.Error, OSError, EOFError, ValueError, AssertionError, KeyError, zlib.error, tarfile.TarError) as error:
        problem = error.__cause__ or str(error) or "an element lacks a required attribute"
        raise InputError(f"{path} is no sound file of WN-LMF ({problem}). Mend it, or fetch it again.") from None
    lexicons = [lexicon for lexicon in every if _standard(lexicon["language"]) == code]
    rows: list[tuple[str, str | None, str | None, bool]] = []
    for lexicon in lexicons:
        ilis = {synset["id"]: synset.get("ili", "") for synset in lexicon.get("synsets", [])}
        for entry in (entry for entry in lexicon.get("entries", []) if entry.get("lemma")):
            written = [(entry["lemma"], False), *((form, True) for form in entry.get("forms", []))]
            for synset in (sense["synset"] for sense in entry.get("senses", []) if "synset" in sense):
                ili = ilis[synset] if _ILI.fullmatch(ilis.get(synset, "")) else None
                offset = _offset(synset) if not ili and synset.startswith("omw-") else None
                for form, is_form in written if ili or offset else ():
                    rows += [(word, offset, ili, is_form) for word in _words(form["writtenForm"])]
    first = lexicons[0] if lexicons else {}
    return _Source(first.get("label") or path.name, first.get("license") or "not stated", first.get("url") or "", rows)
