"""Each model's versions have numbers of their own. A stored one keeps the number that people know it by, its id."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("models", sa.Column("number", sa.Integer(), nullable=False, server_default="0"))
    op.execute("UPDATE models SET number = id")
