"""Posts, and the live accounts that they come from."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    flags = ("has_media", "is_reply", "is_repost", "is_quote", "continues_thread")
    counts = ("reposts", "replies", "likes", "views", "clicks", "followers", "following")
    op.create_table(
        "posts",
        _author(),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("id", sa.Text()),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("fullness", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("counted_at", sa.BigInteger()),
        sa.Column("urls", sa.Text()),
        *(sa.Column(name, sa.Boolean()) for name in flags),
        *(sa.Column(name, sa.BigInteger()) for name in counts),
        sa.Column("left_out", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.create_index("ix_posts_author_id_created_at", "posts", ["author_id", "created_at"])
    op.create_table(
        "withdrawn_posts",
        _author(),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("reason", sa.Text(), nullable=False),
    )
    op.create_table(
        "sources",
        _author(),
        sa.Column("token", sa.Text()),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("synced_at", sa.DateTime()),
        sa.Column("swept_at", sa.DateTime()),
        sa.Column("walk", sa.JSON()),
        sa.Column("changes", sa.Integer(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("problem", sa.Text()),
    )
    op.create_table(
        "audiences",
        _author(),
        sa.Column("day", sa.Date(), primary_key=True),
        sa.Column("followers", sa.BigInteger()),
        sa.Column("following", sa.BigInteger()),
    )


def _author() -> sa.Column[int]:
    return sa.Column("author_id", sa.Integer(), sa.ForeignKey("authors.id", ondelete="CASCADE"), primary_key=True)
