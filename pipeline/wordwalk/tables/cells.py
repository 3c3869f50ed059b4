"""A worksheet's cell is a value with a number format. This turns it into text, and text or Python's values into it."""

import calendar
import math
import operator
import re
from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import lru_cache
from typing import Any

from wordwalk.tables.columns import without_placeholders

# A cell is a value and its number format.
type Cell = tuple[Any, str]
GENERAL = "General"
# A worksheet keeps only this many digits of a number.
_DIGITS = 15
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|y+|m+|d+|h+|s+(?:\.0+)?|.', re.IGNORECASE)
_CONDITION = re.compile(r"\[([<>=]+)(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
# Excel shows these two as the user's region writes dates, which the file does not record.
_REGIONAL = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}
_AMOUNT = re.compile(r"(-?)([$€£]?)(0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?(%|[eE][-+]\d\d?)?", re.ASCII)
_MOMENT = re.compile(r"(\d+[-/.]\d+[-/.]\d+)(?:[ T](\d\d?:\d\d(?::\d\d)?))?", re.ASCII)
_DATE_FORMATS = {
    "%Y-%m-%d": "yyyy-mm-dd",
    "%Y/%m/%d": r"yyyy\/mm\/dd",
    "%d.%m.%Y": r"dd\.mm\.yyyy",
    "%d/%m/%Y": r"dd\/mm\/yyyy",
    "%m/%d/%Y": r"m\/d\/yyyy",
}


def shown(value: Any, number_format: str = GENERAL) -> str:
    """A cell as Excel shows it. A number keeps its digits under General, a fraction, an exponent or a blank."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time | timedelta):
        return _shown_moment(value, _sections(_REGIONAL.get(number_format, number_format))[0]) or str(value)
    text = str(int(value)) if value % 1 == 0 else f"{value:.{_DIGITS}g}"
    if number_format == GENERAL or not math.isfinite(value):
        return text
    sections = _sections(number_format)[:3]
    defaults = [[], [(">=", "0")], [(">", "0"), ("<", "0")]][len(sections) - 1]
    for place, tokens in enumerate(sections):
        stated = _CONDITION.findall("".join(tokens))
        conditions = stated or defaults[place : place + 1]
        if all(_COMPARISONS.get(sign, operator.ne)(value, float(bound)) for sign, bound in conditions):
            break
    # The second section spells out how a negative number is marked.
    sign = "-" if value < 0 and (place != 1 or stated) else ""
    digits = _shown_number(Decimal(text.lstrip("-")), tokens).strip()
    return sign + digits if digits else text


def typed(value: Any) -> Cell:
    """A value of Python's as a cell. What a worksheet would alter, such as a number of 16 digits, becomes text."""
    if value is None or isinstance(value, str | bool):
        return value, GENERAL
    if isinstance(value, float) and not math.isinf(value):
        return None if math.isnan(value) else value, GENERAL
    if isinstance(value, int | Decimal):
        return _amount(f"{Decimal(value):f}") or (str(value), GENERAL)
    if isinstance(value, datetime) and value.year >= 1900:
        # A worksheet knows no time zones, so the offset becomes text in the number format.
        return value.replace(tzinfo=None), "yyyy-mm-dd hh:mm:ss" + (f'"{value:%z}"' if value.tzinfo else "")
    if isinstance(value, date) and value.year >= 1900:
        return value, "yyyy-mm-dd"
    if isinstance(value, time | timedelta):
        return value, "hh:mm:ss" if isinstance(value, time) else "[h]:mm:ss"
    return str(value), GENERAL


def column_typer(sample: Sequence[str], separator: str) -> Callable[[str], Cell]:
    """Reads a column of a text file as numbers or as dates, where its first cells leave no doubt that they are."""
    cells = without_placeholders(sample)

    def number(text: str) -> Cell | None:
        # Excel parts cells by semicolons where a comma is the decimal mark. There 1.234 could be either number.
        if separator != "," and re.fullmatch(r"-?[1-9]\d{0,2}[,.]\d{3}" if separator == ";" else r"-?\d+,\d{3}", text):
            return None
        return _amount(text.translate(str.maketrans(",.", ".,")) if separator == ";" and "," in text else text)

    def dates(pattern: str) -> Callable[[str], Cell | None]:
        return lambda text: _moment(text, pattern)

    # One code such as 00501 shows that 10001 is a code too.
    has_codes = any(re.fullmatch(r"0\d+|\d{16,}", cell) for cell in cells)
    parsers = [] if has_codes else [number, *map(dates, _DATE_FORMATS)]
    counts = [sum(parser(cell) is not None for cell in cells) for parser in parsers]
    best = [parser for parser, count in zip(parsers, counts, strict=True) if count == max(counts) >= 0.7 * len(cells)]
    # Dates that fit both day first and month first stay as they were typed.
    if not best or (cells and len(best) > 1):
        return typed
    return lambda text: best[0](text.strip()) or typed(text)


@lru_cache
def _sections(number_format: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    """Quoted and escaped text, and a currency as in [$€-407], are shown. Padding, colours and conditions are not."""
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": "", "[": ""}.get(token[0], token)


def _shown_number(number: Decimal, tokens: list[str]) -> str:
    code = "".join(token for token in tokens if len(token) == 1)
    if re.search(r"[eE][-+]|[?#]/|[0#],+(?![0#?,])|@", code):
        return ""
    point = tokens.index(".") if "." in tokens else len(tokens)
    slots = [place for place, token in enumerate(tokens) if token in "0#?"]
    before, after = [place for place in slots if place < point], [place for place in slots if place > point]
    with localcontext(rounding=ROUND_HALF_UP):
        whole, _, fraction = f"{number * 100 ** code.count('%'):.{len(after)}f}".partition(".")
    whole = whole.lstrip("0").zfill(sum(tokens[place] == "0" for place in before))
    fraction = fraction.rstrip("0").ljust(sum(tokens[place] == "0" for place in after), "0")
    pieces = [str(number) if token.lower() == "general" else _literal(token) for token in tokens]
    for place in slots:
        pieces[place] = ""
    if re.search("[0#],[0#]", code):
        whole = whole and f"{int(whole):,}"
        pieces = ["" if token == "," else piece for token, piece in zip(tokens, pieces, strict=True)]
    # Digits fill their places outwards from the point, and the first place takes all that are left over.
    for place in reversed(before[1:]):
        whole, pieces[place] = whole[:-1], whole[-1:]
    for place, digit in zip(after, fraction, strict=False):
        pieces[place] = digit
    if slots:
        first = min(slots[0], point)
        pieces[first] = whole + pieces[first]
    return "".join(pieces)


def _shown_moment(value: date | time | timedelta, tokens: list[str]) -> str:
    codes = [token.lower() for token in tokens]
    fields = [place for place, code in enumerate(codes) if re.fullmatch(r"\[?([ymdhs])\1*(?:\]|\.0+)?", code)]
    if not fields or (isinstance(value, timedelta) and not timedelta() <= value < timedelta(10**6)):
        return ""
    start = datetime(1900, 1, 1)
    if isinstance(value, timedelta):
        moment = start + value
    else:
        moment = datetime.combine(start, value) if isinstance(value, time) else datetime(*value.timetuple()[:6])
    units = ["", *(codes[place].lstrip("[")[0] for place in fields), ""]
    hour = (moment.hour - 1) % 12 + 1 if "am/pm" in codes else moment.hour
    numbers = {"y": moment.year % 100, "m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    pieces = [moment.strftime("%p") if token.lower() == "am/pm" else _literal(token) for token in tokens]
    for place, earlier, unit, later in zip(fields, units, units[1:], units[2:], strict=False):
        code, point, decimals = codes[place].partition(".")
        if code[0] == "[":
            piece = str((moment - start) // timedelta(seconds={"h": 3600, "m": 60}.get(unit, 1))).zfill(len(code) - 2)
        elif len(code) > 2 and unit in "ymd":
            name = calendar.month_name[moment.month] if unit == "m" else calendar.day_name[moment.weekday()]
            piece = str(moment.year) if unit == "y" else name[: 3 if len(code) == 3 else None]
        else:
            # Beside hours or seconds, m means minutes.
            is_minutes = unit == "m" and (earlier == "h" or later == "s")
            piece = str(moment.minute if is_minutes else numbers[unit]).zfill(len(code))
        pieces[place] = piece + point + f"{getattr(value, 'microsecond', moment.microsecond):06}"[: len(decimals)]
    return "".join(pieces).strip()


def _amount(text: str) -> Cell | None:
    """A number, in the format that shows it as it was written."""
    if not (match := _AMOUNT.fullmatch(text)):
        return None
    sign, currency, whole, fraction, ending = match.groups("")
    written = sign + whole.replace(",", "") + (fraction and f".{fraction}") + ending.replace("%", "e-2")
    value = float(written)
    if len((whole.replace(",", "") + fraction).lstrip("0")) > _DIGITS and not (fraction and repr(value) == written):
        return None
    is_plain = not currency and "," not in whole and ending != "%"
    if is_plain and (ending or (len(whole) < 12 and not fraction.endswith("0"))):
        return value, GENERAL
    code = ("#,##0" if "," in whole else "0") + (fraction and "." + "0" * min(len(fraction), 30))
    return value, (currency and f'"{currency}"') + code + "%" * (ending == "%")


def _moment(text: str, pattern: str) -> Cell | None:
    if not (match := _MOMENT.fullmatch(text)):
        return None
    day, clock = match.groups("")
    colons = clock.count(":")
    try:
        value = datetime.strptime(day + (clock and f" {clock}"), pattern + ["", " %H:%M", " %H:%M:%S"][colons])
    except ValueError:
        return None
    return (value, _DATE_FORMATS[pattern] + ["", " hh:mm", " hh:mm:ss"][colons]) if value.year >= 1900 else None
