"""A miniature WordNet, written out in Princeton's format.

entity ─┬─ animal ─┬─ dog (42) ── puppy            move ─┬─ chase, dog (2)
        │          ├─ cat (18) ── Felix (instance)       └─ run (8)
        │          ├─ goose                        be (50), alone
        │          └─ pet ─── dog (a second parent)
        ├─ food ── frank, hot dog, dog (0)         hot (5) ── antonym ── cold (3)
        └─ shoe (27)                               hot ── similar ── warm (a satellite)
tail is a part of dog; shoes (1) is a state; quickly has no edge out.
"""

import re
from collections import defaultdict

# label: (type, {lemma: count}, [(pointer, label)], gloss). A lemma's senses are numbered in this order.
SYNSETS = {
    "entity": ("n", {"entity": 0}, [], "whatever there might ever exist"),
    "animal": ("n", {"animal": 10}, [("@", "entity")], "a living entity"),
    "dog": (
        "n", {"dog": 42, "domestic_dog": 0}, [("@", "animal"), ("@", "pet"), ("%p", "tail")],
        'an animal that chases cats; "the dog ran"',
    ),
    "cat": ("n", {"cat": 18}, [("@", "animal")], "a small furry animal"),
    "goose": ("n", {"goose": 3}, [("@", "animal")], "a honking animal"),
    "pet": ("n", {"pet": 1}, [("@", "animal")], "a tame animal"),
    "puppy": ("n", {"puppy": 0}, [("@", "dog")], "a young dog"),
    "felix": ("n", {"Felix": 0}, [("@i", "cat")], "a small furry cat in cartoons"),
    "tail": ("n", {"tail": 4}, [], "the rear end"),
    "food": ("n", {"food": 7}, [("@", "entity")], "what an animal eats"),
    "frank": ("n", {"frank": 0, "hot_dog": 1, "dog": 0}, [("@", "food")], "a hot sausage"),
    "shoe": ("n", {"shoe": 27}, [("@", "entity")], "a covering for the foot"),
    "shoes": ("n", {"shoes": 1}, [("@", "entity")], "a situation"),
    "move": ("v", {"move": 20}, [], "change place"),
    "chase": ("v", {"chase": 5, "dog": 2}, [("@", "move")], "run after"),
    "run": ("v", {"run": 8}, [("@", "move")], "move quickly"),
    "be": ("v", {"be": 50}, [], "have a quality"),
    "hot": ("a", {"hot": 5}, [("!", "cold"), ("&", "warm")], "of high temperature"),
    "cold": ("a", {"cold": 3}, [], "of low temperature"),
    "warm": ("s", {"warm(a)": 2}, [], "somewhat hot"),
    "quickly": ("r", {"quickly": 6}, [], "with speed"),
}  # fmt: skip
EXCEPTIONS = {"noun": "geese goose\n", "verb": "ran run\nwas be\n", "adj": "hotter hot\n", "adv": ""}

_FILES = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_INVERSES = {"@": "~", "@i": "~i", "%p": "#p", "!": "!", "&": "&", ";u": "-u", "+": "+"}
_HEADER = "  1 WordNet 0.1, a miniature for tests  \n"


def write_wordnet(folder, synsets=SYNSETS, exceptions=EXCEPTIONS):
    folder.mkdir(parents=True, exist_ok=True)
    pointers = defaultdict(list)
    for label, (_, _, stated, _) in synsets.items():
        for symbol, target in stated:
            pointers[label].append((symbol, target))
            pointers[target].append((_INVERSES[symbol], label))

    def data_line(label, offsets):
        kind, lemmas, _, gloss = synsets[label]
        words = " ".join(f"{lemma} 0" for lemma in lemmas)
        links = "".join(
            f" {symbol} {offsets[target]:08d} {synsets[target][0]} {'0101' if symbol in '!+' else '0000'}"
            for symbol, target in pointers[label]
        )
        frames = " 01 + 02 00" if kind == "v" else ""
        head = f"{offsets[label]:08d} 03 {kind} {len(lemmas):02x} {words}"
        return f"{head} {len(pointers[label]):03d}{links}{frames} | {gloss}  \n"

    offsets, ends = {}, defaultdict(lambda: len(_HEADER))
    senses = defaultdict(list)
    for label, (kind, lemmas, _, _) in synsets.items():
        offsets[label] = ends[_FILES[kind]]
        ends[_FILES[kind]] += len(data_line(label, defaultdict(int)).encode())
        for lemma, count in lemmas.items():
            senses[re.sub(r"\(a\)", "", lemma.lower()), kind.replace("s", "a")].append((label, count))

    for name, listed in exceptions.items():
        lines = [data_line(label, offsets) for label in synsets if _FILES[synsets[label][0]] == name]
        index = [
            f"{lemma} {pos} {len(own)} 0 {len(own)} 0 {' '.join(f'{offsets[label]:08d}' for label, _ in own)}  \n"
            for (lemma, pos), own in sorted(senses.items())
            if _FILES[pos] == name
        ]
        (folder / f"data.{name}").write_text(_HEADER + "".join(lines))
        (folder / f"index.{name}").write_text(_HEADER + "".join(index))
        (folder / f"{name}.exc").write_text(listed)
    keys = [
        f"{lemma}%{'nvars'.index(synsets[label][0]) + 1}:03:{number - 1:02d}:"
        f"{'hot:00' if synsets[label][0] == 's' else ':'} {offsets[label]:08d} {number} {count}\n"
        for (lemma, _), own in sorted(senses.items())
        for number, (label, count) in enumerate(own, 1)
    ]
    (folder / "index.sense").write_text("".join(keys))
    return folder
