"""How two copies of one post become one: the fullest text, and the latest counts."""

import re
from typing import Any

import sqlalchemy as sa

from draftcast.posts import AUDIENCE_SIZES, FLAGS, STORED_COUNTS, Post
from draftcast.store.posts import SETTLING_TICKS
from draftcast.text.escapes import unescape

_LINK = re.compile(r"https?://[!-~]*")
_PICTURE_LINK = re.compile(r"pic\.(?:twitter|x)\.com/\w*")

Expression = sa.ColumnElement[Any]


def wording(text: str) -> str:
    """The characters that every source keeps alike: no links, spaces, escapes or mark of a cut."""
    bare = _PICTURE_LINK.sub("", _LINK.sub("", text))
    return "".join(unescape(bare).split()).removesuffix("…")


def fullness(post: Post) -> int:
    """More words beat known links, which beat line breaks. The mark of a cut counts against a text."""
    is_cut = "…" in post.text and _LINK.sub("", post.text).rstrip().endswith("…")
    return 4 * (len(wording(post.text)) - is_cut) + 2 * (post.urls is not None) + ("\n" in post.text)


def merged(old: Any, new: Any, *, live: bool = False, together: bool = False) -> dict[str, Expression]:
    """Each column's value, given two rows' columns. What the winning copy does not know, the other fills in.

    A `live` copy has the text as it stands now, edits included. Only a copy known to be the later may lower a count.
    Of copies imported `together` with the same `counted_at`, the one with more engagement is the later.
    """
    # A long post may be cut just before its last link, and so lose no words.
    fuller = (new.fullness > old.fullness) | ((new.fullness == old.fullness) & (_links(new) >= _links(old)))
    fuller = sa.true() if live else fuller
    grown = sum((sa.func.coalesce(new[name] - old[name], 0) for name in STORED_COUNTS), sa.literal(0)) >= 0
    later = new.counted_at > old.counted_at
    later |= (new.counted_at == old.counted_at) & (grown if together else sa.true())
    later = new.counted_at.is_not(None) & (old.counted_at.is_(None) | (later & (new.dated | grown)))
    in_known_order = new.dated & (old.dated | later)
    values = {
        name: _either(fuller, new[name], old[name]) for name in ("text", "fullness", "created_at", "urls", *FLAGS)
    }
    values["id"] = sa.func.coalesce(old.id, new.id)

    repost = values["is_repost"].is_(True)
    # A count read early would pass for settled beside counts read late.
    settles = _settled(old) != _settled(new)
    for count in STORED_COUNTS:
        values[count] = sa.case(
            (repost, sa.null()),
            (~in_known_order & (new[count] > old[count]), new[count]),
            (~in_known_order & (new[count] < old[count]), old[count]),
            (settles, sa.case((later, new[count]), else_=old[count])),
            else_=_either(later, new[count], old[count]),
        )
    # The same file again, with no time of counting in it, is no evidence that its counts are final.
    news = new.dated | sa.or_(
        *(new[name].is_not(None) & new[name].is_distinct_from(old[name]) for name in STORED_COUNTS)
    )
    values["counted_at"] = sa.case((repost, sa.null()), (later & news, new.counted_at), else_=old.counted_at)
    values["dated"] = sa.case((later & news, new.dated), else_=old.dated)
    for name in AUDIENCE_SIZES:  # a sync keeps the audience that it first saw each post with
        values[name] = _either(sa.false() if live else later | old.counted_at.is_(None), new[name], old[name])
    return values


def differs(old: Any, values: dict[str, Expression]) -> Expression:
    """Whether merging changes anything that a model reads."""
    settles = (values["counted_at"] - old.created_at >= SETTLING_TICKS).is_distinct_from(_settled(old))
    compared = (name for name in values if name not in ("counted_at", "dated", "fullness", "id"))
    return sa.or_(settles, *(values[name].is_distinct_from(old[name]) for name in compared))


def _either(new_wins: Expression, new: Expression, old: Expression) -> Expression:
    return sa.case((new_wins, sa.func.coalesce(new, old)), else_=sa.func.coalesce(old, new))


def _settled(row: Any) -> Expression:
    return sa.Grouping(row.counted_at - row.created_at >= SETTLING_TICKS)


def _links(row: Any) -> Expression:
    return sa.func.coalesce(sa.func.length(row.urls), 0)
