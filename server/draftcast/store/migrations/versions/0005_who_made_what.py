"""Who made each credential and added each account, and the secrets that were revoked."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    with op.batch_alter_table("credentials", table_kwargs={"sqlite_autoincrement": True}) as credentials:
        maker = sa.ForeignKey("people.id", ondelete="CASCADE", name="credentials_made_by_fkey")
        credentials.add_column(sa.Column("made_by", sa.Integer(), maker))
        credentials.add_column(sa.Column("resets_until", sa.DateTime()))
    op.add_column("grants", sa.Column("added", sa.Boolean(), nullable=False, server_default=sa.false()))
    # Only a demo's name tells who added it. Any other account is left to be deleted by name.
    op.execute(
        "UPDATE grants SET added = TRUE WHERE EXISTS (SELECT 1 FROM authors WHERE id = author_id AND made_up "
        "AND handle = 'made_up_aquarium_' || CAST(person_id AS TEXT))"
    )
    op.create_table("revocations", sa.Column("hash", sa.Text(), primary_key=True))
