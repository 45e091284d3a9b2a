"""What a plan's cell holds, judged without its header."""

import re
from collections.abc import Callable, Sequence
from datetime import date

from draftcast.history.files.cells import cell_text, links_in, plain
from draftcast.history.files.plans.times import looks_like_time
from draftcast.history.handles import author_at, names_network, post_id_at
from draftcast.history.values import is_unknown, parse_flag
from draftcast.text.links import find_addresses

_LABEL = re.compile(r"(?:post|tweet|draft|day|week|no|nr|p)?\d*[a-d]?")
_PICTURE = re.compile(r"\S\.(?:jpe?g|png|gif|webp|heic|mp4|mov|webm)(?:[?,\s]|$)", re.IGNORECASE)
_NO_PICTURE = re.compile(
    r"(?:no|not|none|without|kein\w*|ohne|sin|sans|aucune?|pas|sem|senza|nessuna?|geen|nope)\b(?!\S*[._]\w)|"
    r"(?:text|link|copy|nur text)(?:[ -]?(?:only|post))?$|.*(?:なし|無し)$|[無×✗✘❌☐]$"
)
_TICKS = frozenset("✓ ✔ ✔️ ✅ ☑ ☑️ ○ 〇".split())
_MARKS = {
    "continues_thread": r"thread(?:reply|continued|cont|continuation|(?:part)?(?:[2-9]|1\d)(?:of)?\d*)|selfreply",
    "is_reply": r"reply|replies|response|antwort|返信",
    "is_quote": r"quote(?:tweet|post)|qt|qrt",
    "is_repost": r"retweet|repost|boost|rt",
    "has_media": r"(?:photo|image|picture|video|gif|graphic|carousel)s?(?:post)?",
}


def as_shown(cell: object) -> str:
    """As a spreadsheet shows it."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).removesuffix(" 00:00:00") if isinstance(cell, date) else str(cell)


def mostly(test: Callable[[object], object], cells: Sequence[object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def ticked(cell: object) -> bool | None:
    """None for anything but a yes or a no."""
    try:
        return str(cell).strip() in _TICKS or parse_flag(cell)
    except ValueError:
        return None


def is_wording(cell: object) -> bool:
    """Unlike a post's number, a tick or a time."""
    text = as_shown(cell)
    return len(text) > 40 or not (
        (plain(text) and _LABEL.fullmatch(plain(text))) or ticked(cell) is not None or looks_like_time(cell)
    )


def is_account(cell: object) -> bool:
    """Beyond doubt: `@name`, `x:name` or a profile's address."""
    name = cell_text(str(cell).strip())
    if "/" in name:
        return bool(author_at(name)) and not post_id_at(name)
    return not re.search(r"\s", name) and (name.startswith("@") or names_network(name))


def is_picture(cell: object) -> bool:
    return len(str(cell).split()) < 5 and bool(_PICTURE.search(str(cell)))


def is_link(cell: object) -> bool:
    return len(str(cell).split()) == 1 and bool(addresses_in(cell))


def addresses_in(cell: object) -> list[str]:
    """People leave out the `https://`, and schedulers put commas between several."""
    text = re.sub(r",(?=https?://)", " ", str(cell))
    return links_in(text) or [f"https://{text[a:b]}" for kind, a, b in find_addresses(text) if kind == "link"]


def has_picture(cell: object) -> bool:
    """The cell holds a yes or a no, in a word or several, or else the picture's name or address."""
    if is_unknown(cell) or _NO_PICTURE.match(str(cell).strip(" ()").casefold()):
        return False
    return ticked(cell) is not False


def mark_in(cell: object) -> str | None:
    """The flag that a word for a type of post sets."""
    return next((flag for flag, words in _MARKS.items() if re.fullmatch(words, plain(cell))), None)
