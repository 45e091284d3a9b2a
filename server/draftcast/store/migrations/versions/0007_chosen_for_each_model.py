"""The recipe and goal that were chosen for each model version, as far as they can still be told."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_VERSIONS = """
    SELECT models.id, models.recipe, models.goal, authors.recipe, authors.goal
    FROM models JOIN authors ON authors.id = models.author_id
"""


def upgrade() -> None:
    op.add_column("models", sa.Column("chosen_recipe", sa.Text))
    op.add_column("models", sa.Column("chosen_goal", sa.Text))
    run = op.get_bind().execute
    for version, recipe, goal, remembered, chosen_goal in run(sa.text(_VERSIONS)).all():
        name = json.loads(remembered)["name"] if (remembered or "").startswith("{") else remembered
        values = {"id": version, "recipe": remembered if name == recipe else None}
        values["goal"] = goal if chosen_goal else None
        run(sa.text("UPDATE models SET chosen_recipe = :recipe, chosen_goal = :goal WHERE id = :id"), values)
