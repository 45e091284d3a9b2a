"""Whether a post's counts came with their time, keys that ignore spacing, and each post's stored copies joined."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

from draftcast.store.posts import nameless_key
from draftcast.store.twins import Copy, twins

revision = "0004"
down_revision = "0003"

_COUNTS = ("reposts", "replies", "likes", "views", "clicks")


def upgrade() -> None:
    op.add_column("posts", sa.Column("dated", sa.Boolean(), nullable=False, server_default=sa.false()))
    posts = sa.Table("posts", sa.MetaData(), autoload_with=op.get_bind())
    for author_id in op.get_bind().scalars(sa.select(posts.c.author_id).where(posts.c.id.is_(None)).distinct()).all():
        _join_copies(posts, author_id)


def _join_copies(posts: sa.Table, author_id: int) -> None:
    run, own = op.get_bind().execute, posts.c.author_id == author_id
    copies: dict[str, list[sa.RowMapping]] = defaultdict(list)
    for row in run(sa.select(posts).where(own).order_by(posts.c.fullness.desc(), posts.c.key)).mappings():
        copies[row["id"] or nameless_key(row["created_at"], row["text"])].append(row)
    firsts = [Copy(key, rows[0]["id"], rows[0]["created_at"], rows[0]["text"]) for key, rows in copies.items()]
    for nameless, named in twins(firsts).items():
        copies[named.key] += copies.pop(nameless)
    changed = {key: rows for key, rows in copies.items() if [row["key"] for row in rows] != [key]}
    if changed:
        old = [{"old": row["key"]} for rows in changed.values() for row in rows]
        run(posts.delete().where(own, posts.c.key == sa.bindparam("old")), old)
        run(posts.insert(), [_joined(rows) | {"key": key} for key, rows in changed.items()])
    if any(len(rows) > 1 for rows in changed.values()):  # its model is stale
        run(sa.text("UPDATE authors SET revision = revision % 2147483647 + 1 WHERE id = :id"), {"id": author_id})


def _joined(rows: list[sa.RowMapping]) -> dict[str, Any]:
    """The first copy, which has the id if any has, with the fullest text, the highest counts and all else known."""
    known = {name: [row[name] for row in rows if row[name] is not None] for name in rows[0]}
    post = {name: next(iter(values), None) for name, values in known.items()}
    fullest = max(rows, key=lambda row: row["fullness"])
    counted = {name: max(known[name], default=None) for name in (*_COUNTS, "counted_at")}
    post |= {"text": fullest["text"], "fullness": fullest["fullness"], "left_out": any(known["left_out"])}
    return post | (dict.fromkeys(counted) if post["is_repost"] else counted)
