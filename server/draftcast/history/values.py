"""Single values as files and people spell them. Each parser gives None for unknown, or a ValueError saying why not."""

import re
from decimal import Decimal

MAX_COUNT = 10**12
WRONG_SHAPE = (LookupError, TypeError, AttributeError, ValueError, OverflowError)  # from reading JSON of another shape

_UNKNOWN = frozenset(("", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null", "none", "unknown"))
_FLAGS = dict.fromkeys("true t yes y 1 1.0 x ja oui si sí sim wahr vrai verdadero".split(), True)
_FLAGS |= dict.fromkeys("false f no n 0 0.0 nein non não falsch faux falso".split(), False)
_GROUPED = re.compile(r"([1-9]\d{0,2}([,.'’\s])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,]0+)?")
_DECIMAL = re.compile(r"\+?(\d{1,20}(?:[.,]\d{1,20})?(?:e\+?\d{1,2})?)\s?([km]?)")
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}
_ROUNDED_ID = re.compile(r"\d[.,]?\d*e\+\d+|\d[.,]\d+e\d+|\d{16,}[.,]0+", re.IGNORECASE)
_LONGEST_ID = 300
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def shown(value: object) -> str:
    """A value, short enough to quote in a message."""
    quoted = repr(value)
    return quoted if len(quoted) <= 60 else quoted[:59] + "…"


def is_unknown(value: object) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in _UNKNOWN
    return value is None or value != value  # pandas writes NaN


def parse_text(value: object) -> str:
    """Without the NUL characters and half emoji that exports hold and databases refuse."""
    if not isinstance(value, str):
        raise ValueError(f"must be text, not {shown(value)}")
    whole = value if value.isascii() else value.encode(errors="ignore").decode()
    return whole.replace("\0", "").replace("\r\n", "\n")


def parse_draft_text(value: object) -> str:
    """Every character keeps its place, since advice points into the text as sent."""
    return _UNSTORABLE.sub(" ", value) if isinstance(value, str) else parse_text(value)


def parse_count(value: object) -> int | None:
    """Counts are whole, so `1,234` and `1.234` are both thousands."""
    if type(value) is int and 0 <= value <= MAX_COUNT:
        return value
    if type(value) is str and value.isdecimal() and len(value) < 13:
        return int(value)
    if is_unknown(value):
        return None
    number = _spelled_number(value.strip().lower()) if isinstance(value, str) else value
    if isinstance(number, float | Decimal) and 0 <= number <= MAX_COUNT and number == int(number):
        return int(number)
    raise ValueError(f"must be a whole number from 0 to {MAX_COUNT:,}, or left out if unknown, not {shown(value)}")


def _spelled_number(text: str) -> Decimal | None:
    if grouped := _GROUPED.fullmatch(text):
        return Decimal(grouped[1].replace(grouped[2], ""))
    if decimal := _DECIMAL.fullmatch(text):
        return Decimal(decimal[1].replace(",", ".")) * _SCALES[decimal[2]]
    return None


def parse_flag(value: object) -> bool | None:
    if isinstance(value, bool):
        return value
    if is_unknown(value):
        return None
    flag = _FLAGS.get(str(value).strip().lower())
    if flag is None:
        raise ValueError(f"must be true or false, not {shown(value)}")
    return flag


def parse_id(value: object) -> str | None:
    """An id that a spreadsheet has rounded to `1.2E+18` is unknown, since many posts would share it."""
    if type(value) is str and value.isdecimal() and len(value) <= _LONGEST_ID:
        return value
    if is_unknown(value):
        return None
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and value < 10**15 else None
    text = str(value) if type(value) is int else parse_text(value).strip()
    if len(text) > _LONGEST_ID:
        raise ValueError(f"must have at most {_LONGEST_ID} characters")
    return None if _ROUNDED_ID.fullmatch(text) else text or None


def parse_urls(value: object) -> tuple[str, ...] | None:
    if isinstance(value, list | tuple):
        return tuple(filter(None, map(parse_text, value)))
    if is_unknown(value):
        return None
    if isinstance(value, str):
        return tuple(parse_text(value).split())
    raise ValueError(f"must be a list of links, not {shown(value)}")
