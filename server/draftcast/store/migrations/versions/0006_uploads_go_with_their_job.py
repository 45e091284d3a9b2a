"""An upload belongs to its job, and goes when that ends."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("uploads", sa.Column("job_id", sa.Integer))
    jobs = sa.table("jobs", sa.column("id"), sa.column("kind"), sa.column("payload", sa.JSON))
    uploads = sa.table("uploads", sa.column("id"), sa.column("job_id"))
    imports = sa.select(jobs.c.id, jobs.c.payload).where(jobs.c.kind == "import").order_by(jobs.c.id)
    for job_id, payload in op.get_bind().execute(imports).all():
        op.execute(uploads.update().where(uploads.c.id.in_(payload["uploads"])).values(job_id=job_id))
