"""The two stages of own terms: one keeps each set as the user gave it, and one makes all that follows from the sets."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordwalk.build.own.links import Link, Linker
from wordwalk.build.own.meanings import Meanings
from wordwalk.build.own.order import ordered_terms
from wordwalk.build.own.vectors import OwnVectors, node_cosines
from wordwalk.errors import InputError
from wordwalk.io.collecting import without_collecting
from wordwalk.io.database import TERM_SQL, Database, parquet_views, sql_files
from wordwalk.io.progress import note, printable
from wordwalk.lexicon.languages import split_language
from wordwalk.tables.own_terms import Row, read_own_terms
from wordwalk.vectors.shards import write_table
from wordwalk.walk.term_walks import Walks
from wordwalk.warehouse.overlay import overlay_name
from wordwalk.warehouse.snapshot import LEXICON, USAGE
from wordwalk.warehouse.store import Store

# A suggestion takes a query, so only so many problems get one.
_SHOWN_PROBLEMS = 10
_ROWS = "rows.parquet"
_TYPES = {"": pa.int32(), "text": pa.string(), "texts": pa.list_(pa.string()), "double": pa.float64()}
_LINK_COLUMNS = "set_name:text line term:text relation:text target:text taken:text problem:text"
# Each table has the part whose table of that name it lies over, if any, and the order of its rows.
_TABLES = {
    "synsets": (LEXICON, "synset"), "senses": (LEXICON, "word, sense_number"), "nodes": (LEXICON, "node"),
    "tokens": (LEXICON, "token"), "relations": (LEXICON, "all"), "antonyms": (LEXICON, "node"),
    "terms": (LEXICON, "key, share desc, node"), "plain_terms": (LEXICON, "key, share desc, node"),
    "phrase_words": (LEXICON, "key, pos, share desc, node"), "familiarities": (USAGE, "token"),
    "slurs_for": (USAGE, "node"), "gloss_texts": ("glosses", "all"), "gloss_counts": ("glosses", "all"),
    "own_tokens": ("", "token"), "own_concepts": ("", "all"), "own_ancestors": ("", "synset, up, ancestor"),
    "own_synonyms": ("", "all"), "stand_ins": ("", "node, portion desc, stand_in"), "grounds": ("", "node"),
    "gloss_links": ("glosses", "all"), "own_terms": ("", "all"),
}  # fmt: skip
# These make the same tables of own terms as they do of WordNet's.
_BORROWED_SQL = (
    "english",
    "english/inflection",
    "build/glosses/gloss_links.sql",
    *(f"build/lexicon/{name}.sql" for name in ("forms", "inverse_relations", "plain_terms", "tokens")),
)


def keep_set(lexicon: Path, path: Path, folder: Path) -> dict[str, Any]:
    rows = pa.table(list(zip(*read_own_terms(path), strict=True)), Row._fields)
    given = rows.append_column("place", pa.array(range(len(rows))))
    with closing(Database(sql_files(*TERM_SQL, "build/own/pinned_rows.sql") | parquet_views(lexicon))) as database:
        database.load("given_rows", given)
        kept = database.arrow("from pinned_rows")
    write_table(kept, folder / _ROWS, 122_880)
    names_language = any(split_language(text)[1] for side in ("term", "target") for text in rows[side].to_pylist())
    return {"paths": [str(path.resolve())], "rows": len(rows), "names_language": names_language}


def store_own(store: Store, sets: Sequence[str], new_sets: Collection[str], folder: Path) -> dict[str, Any]:
    """A link that cannot be used stops a set that is new. In any other it is reported, and stays for a later build."""
    models = [model for model, part in store.snapshot.named("walks").items() if "dimensions" in part.facts]
    walks = [Walks(store, model, False) for model in models if store.snapshot.parts[f"walks-{model}"].facts["vectors"]]
    associating = [its for its in walks if not its.settings["contrast"]] or walks
    with without_collecting():
        linker = Linker(store, _stated_rows(store, sets))
        terms = ordered_terms(linker.links)
        _refuse(store, linker, [link for link in linker.links if link.problem and link.set_name in new_sets])
        meanings = Meanings(store, terms, partial(node_cosines, associating[0]) if walks else None)
        changed_keys, layouts = _store_tables(store, meanings, linker, folder), {}
        for its in walks if terms else ():
            mixtures = meanings.mixtures[bool(its.settings["contrast"])]
            layouts[its.model] = list(OwnVectors(store, its, meanings.nodes, folder).store(mixtures, changed_keys))
    _report(linker.links, new_sets)
    counts = {name: _counts([link for link in linker.links if link.set_name == name]) for name in sets}
    return {"terms": len(terms), "layouts": layouts, "sets": counts}


def _counts(links: Sequence[Link]) -> dict[str, int]:
    terms = {link.key for link in links if not link.problem}
    return {"terms": len(terms), "links": len(links), "unresolved": sum(bool(link.problem) for link in links)}


def _stated_rows(store: Store, sets: Sequence[str]) -> pa.Table:
    tables = (store.read("rows", f"terms-{name}") for name in sets)
    rows = pa.concat_tables(
        table.append_column("set_name", pa.repeat(name, len(table))) for name, table in zip(sets, tables, strict=True)
    )
    query = """
        select given.* exclude (place), coalesce(by_key.synset, by_ili.synset) as node
        from given
        left join (select sense_key, min(synset) as synset from senses group by all) as by_key using (sense_key)
        left join (select ili, min(synset) as synset from synsets group by all) as by_ili using (ili)
        order by place
    """
    return store.database.arrow(query, given=rows.append_column("place", pa.array(range(len(rows)))))


def _refuse(store: Store, linker: Linker, failed: Sequence[Link]) -> None:
    """A link that fails only because another does is not worth the reader's time."""
    if (
        causes := sorted(
            (link for link in failed if not str(link.problem).startswith("it stands")), key=lambda link: link.line
        )
        or failed
    ):
        files = {name: part.settings["file"] for name, part in store.snapshot.named("terms").items()}
        problems = [
            f"{files[link.set_name]}, line {link.line}: {link.problem}. {linker.advice(link)}"
            for link in causes[:_SHOWN_PROBLEMS]
        ]
        more = [f"{len(causes) - _SHOWN_PROBLEMS:,} more links fail."] * (len(causes) > _SHOWN_PROBLEMS)
        raise InputError(" ".join([*problems, *more, "Nothing was changed."]))


def _report(links: Sequence[Link], new_sets: Collection[str]) -> None:
    chosen = [(link, link.taken) for link in links if link.set_name in new_sets and link.taken and link.had_choice]
    lost = [(link, f"left out, since {link.problem}") for link in links if link.problem]
    for remarks in (chosen, lost):
        for link, remark in remarks[: 2 * _SHOWN_PROBLEMS]:
            note(
                printable(
                    f"{link.set_name}, line {link.line}: {link.term} {link.relation} {link.target[:60]}: {remark}"
                )
            )
        if len(remarks) > 2 * _SHOWN_PROBLEMS:
            note(f"And {len(remarks) - 2 * _SHOWN_PROBLEMS:,} more such lines, which `wordwalk terms list NAME` shows.")


def _table(rows: Iterable[Sequence[Any]], columns: str) -> pa.Table:
    """`columns` names them, and gives the type of each that is not a whole number after a colon."""
    fields = [column.partition(":")[::2] for column in columns.split()]
    schema = pa.schema([(name, _TYPES[kind]) for name, kind in fields])
    return pa.table(list(zip(*rows, strict=True)) or [()] * len(schema), schema)


def _given_tables(meanings: Meanings, linker: Linker) -> dict[str, pa.Table]:
    tokens, first = meanings.tokens, meanings.nodes.first
    words = ((token, meanings.words[key].replace(" ", "_"), key) for key, token in tokens.items())
    senses = ((token, *sense) for token in tokens.values() for sense in meanings.senses[token])
    mixed = ((node, *part) for node, parts in meanings.mixtures[0].items() for part in parts.items() if part[0] < first)
    return {
        "own_words": _table(words, "token lemma:text spelling:text"),
        "meant": _table(senses, "token synset word pos:text count place"),
        "new_synsets": _table(meanings.synsets, "synset token pos:text definition:text words:texts"),
        "stated": _table(meanings.relations, "source target relation:text"),
        "grounds": _table(meanings.grounds, "node kind:text ground"),
        "mixed": _table(mixed, "node part weight:double"),
        "pairs": _table(linker.written_synonyms(), "word:text synonym:text"),
    }


def _store_tables(store: Store, meanings: Meanings, linker: Linker, folder: Path) -> list[str]:
    """Write all but the vectors, and return the keys whose stored neighbours no longer hold."""
    statements = sql_files(*_BORROWED_SQL, "build/own")
    for part in (LEXICON, USAGE, "taxonomy", "glosses"):
        statements |= parquet_views(store.folder(part), "wordnet_")
    with closing(Database(statements)) as database:
        for name, table in _given_tables(meanings, linker).items():
            database.load(name, table)
        _name_taken_senses(database, meanings)
        links = map(attrgetter(*(column.partition(":")[0] for column in _LINK_COLUMNS.split())), linker.links)
        database.load("own_terms", _table(links, _LINK_COLUMNS))
        for name, (part, order) in _TABLES.items():
            rows = "from own_gloss_links" if name == "gloss_links" else f"from {name}"
            if meanings.tokens or not part:
                database.save(f"{rows} order by {order}", folder / f"{overlay_name(part, name)}.parquet", 4096)
        return [key for (key,) in database.rows("from changed_pools order by key")]


def _name_taken_senses(database: Database, meanings: Meanings) -> None:
    query = """
        select synset, name || ' (' || regexp_replace(definition, '^(.{50}\\S*) .*', '\\1…') || ')'
        from (from synsets union all by name from wordnet_synsets)
        where synset in (from taken)
    """
    synsets = pa.array([synset for synset, _ in meanings.taken.values()], pa.int32())
    names = dict(database.rows(query, taken=pa.table({"synset": synsets})))
    for link, (synset, count) in meanings.taken.items():
        link.taken, link.had_choice = f"all {count} senses" if synset is None else names[synset], count > 1
