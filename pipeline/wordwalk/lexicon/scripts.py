"""How foreign words are spelled: the rules of scripts, which hold for every language that uses them."""

import os
import re
import unicodedata

import regex

_MARKS = str.maketrans("’‘ʼ`´‐‑–—־_\u200b\ufeff", "'''''-----   ")
# Lists of frequencies, and people in a hurry, write a word's last sigma as any other.
_LAST_SIGMA = re.compile("σ(?= |$)")
# Hebrew and Arabic are mostly written without their vowel signs.
_VOWEL_SIGNS = re.compile("[\u0591-\u05c7\u064b-\u065f\u0670\u0640]")
PIECE = regex.compile(r"[\p{L}\p{M}\p{N}]+")
# A number or a single letter is left out of a phrase, unless the letter is a word as an ideograph is.
CODE = regex.compile(r"\p{N}+|[\x00-\u2fff]")
_IDEOGRAPHS, _SYLLABLES = re.compile("[\u3400-\u9fff]"), re.compile("[\u3040-\u30ff\uac00-\ud7a3]")
# Only in these scripts is a mark an accent that people leave out. In kana it makes another letter, as it does in й.
_ACCENTS = re.compile("(?<=[a-z\u03b1-\u03c9])[\u0300-\u036f]+")
_PLAIN_LETTERS = str.maketrans(
    dict(zip("łøđðħıёأإآٱةى", "loddhiеااااهي", strict=True)) | {"ß": "ss", "œ": "oe", "æ": "ae", "þ": "th"}
)
# Hebrew without vowel signs writes some vowels as letters.
_HEBREW_VOWELS = re.compile("(?<=[א-ת])[וי](?=[א-ת])")
_CEDILLAS = str.maketrans("şţ", "șț")
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})
_ALPHABETIC = re.compile("[a-z\xc0-\u024f\u0370-\u052f\u1e00-\u1eff]+")
# These are the spellings by which languages differ in the words that they share: Fotografie, fotografía, фотография.
_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        ("ph", "f"), ("th", "t"), ("rh", "r"), ("x", "ks"), ("qu|kw", "kv"), ("c(?=[eiyj])|ts|z", "s"),
        ("c?[ck]h?", "k"), ("w", "v"), ("[yj]", "i"), ("[ao]e", "e"), ("(?m)^es(?=[ptk])", "s"), ("ti(?=[oa])", "si"),
        ("'", ""), (r"([a-z])\1", r"\1"),
    ]
]  # fmt: skip


def foreign_key(text: str) -> str:
    """A term with its capitals and accents, as a language's tables spell it. The macro of this name does the same."""
    key = " ".join(_VOWEL_SIGNS.sub("", unicodedata.normalize("NFC", text).translate(_MARKS)).split())
    return _LAST_SIGMA.sub("ς", key)


def lowered(key: str) -> str:
    """As SQL's `lower`, which has no dot for İ, and makes no final sigma."""
    return key.replace("İ", "i").replace("Σ", "σ").lower()


def size(text: str) -> int:
    """A text's length in letters' worth. An ideograph says as much as three letters, and a syllable as two."""
    if text.isascii():
        return len(text)
    return len(text) + 2 * len(_IDEOGRAPHS.findall(text)) + len(_SYLLABLES.findall(text))


def common_start(word: str, other: str) -> str:
    return os.path.commonprefix([word, other])  # noqa: RUF071


def unaccented(key: str) -> str:
    """A key in lower case, as it is typed in a hurry or on another keyboard."""
    if key.isascii():
        return key
    bare = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", key)))
    return _HEBREW_VOWELS.sub("", bare.translate(_PLAIN_LETTERS))


def accented_letters(key: str) -> set[str]:
    """Older keyboards have a cedilla where a comma belongs below the letter."""
    return {letter for letter in key.translate(_CEDILLAS) if unaccented(letter) != letter}


def unaccented_spellings(key: str) -> set[str]:
    """Both ways to do without an umlaut: muller and mueller."""
    return {key} if key.isascii() else {unaccented(key), unaccented(key.translate(_DIGRAPHS))}


def skeletons(words: list[str]) -> list[str]:
    """What words have in common with their cognates. It is empty for a word of a script that does not show that."""
    from anyascii import anyascii

    # One text for all of them is far quicker than one for each.
    text = "\n".join((word if word.isascii() else anyascii(word)) * bool(_ALPHABETIC.fullmatch(word)) for word in words)
    for spelling, sound in _SOUNDS:
        text = spelling.sub(sound, text)
    return text.split("\n")[: len(words)]
