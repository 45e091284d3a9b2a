"""What spreadsheets and schedulers put in a cell."""

import re

from draftcast.history.handles import author_at

_GUARDED = re.compile(r"'[=+@-]")  # exporters add the apostrophe so that a spreadsheet sees no formula
_LINK = re.compile(r"""https?://[^\s"'|\]]*[^\s"'|\],;]""")
_OTHER_NETWORKS = re.compile(r"facebook|instagram|linkedin|threads|tiktok|youtube|pinterest", re.IGNORECASE)


def plain(label: object) -> str:
    """A header or a label, without its letter case, spaces and punctuation."""
    return "".join(filter(str.isalnum, str(label).casefold()))


def cell_text(cell: object) -> str:
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    return text[1:] if _GUARDED.match(text) else text


def links_in(cell: object) -> list[str]:
    return _LINK.findall(str(cell))


def names_other_network(text: str) -> bool:
    return bool(_OTHER_NETWORKS.search(text))


def on_other_network(link: str) -> bool:
    return names_other_network("".join(link.split("/")[2:3])) and author_at(link) is None
