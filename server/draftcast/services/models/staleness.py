"""Which models a new training would change, and why."""

from dataclasses import dataclass, field

import sqlalchemy as sa

from draftcast.errors import DraftcastError
from draftcast.modelling.saving.provenance import POOLED, adapted_in, provenance
from draftcast.modelling.training import response, selection
from draftcast.modelling.training.predictor import Options, RecipeFitter
from draftcast.modelling.training.recipes import Scope
from draftcast.services.application import Application
from draftcast.services.models.obstacles import Obstacles
from draftcast.services.models.recipes import recipe_of, remembered
from draftcast.store.authors import StoredAuthor, list_authors, training_revision
from draftcast.store.models import Version, list_versions, models, newest_versions
from draftcast.store.posts import holdings, response_counts


@dataclass(frozen=True)
class Trainable:
    """A model that has, by a rough count, enough posts to be trained."""

    author: StoredAuthor | None  # None for the response model
    stale: str | None  # why training is due; None too where it would fail as it last did


def trainable(app: Application) -> list[Trainable]:
    """The authors, then the response model."""
    check = StalenessCheck(app)
    with app.database.snapshot() as connection:
        everyone, held, newest = list_authors(connection), holdings(connection), newest_versions(connection)
        in_use = {version.author_id: version for version in list_versions(connection, models.c.in_use)}
        ready: list[StoredAuthor | None] = [
            author for author in everyone if author.id in held and held[author.id].posts >= selection.MIN_POSTS
        ]
        if response.are_enough(*response_counts(connection)):
            ready.append(None)
        obstacles, found = Obstacles(app, connection), []
        for author in ready:
            key = author.id if author else None
            stale = check.why_stale(connection, author, newest.get(key), in_use.get(key))
            found.append(Trainable(author, None if obstacles.of(author) else stale))
        return found


@dataclass
class StalenessCheck:
    app: Application
    _provenances: dict[tuple[str, Scope, str], dict[str, str]] = field(default_factory=dict)

    def why_stale(
        self, connection: sa.Connection, author: StoredAuthor | None, newest: Version | None, in_use: Version | None
    ) -> str | None:
        """Judged by the newest version, so that a rollback holds until there is something new to learn."""
        if newest is None or in_use is None:
            return "It has not been trained yet."
        if in_use.problem:
            return f"Scoring with it failed. {in_use.problem}"
        if newest.revision != training_revision(connection, author) or (author and author.goal != in_use.chosen_goal):
            return "Posts or choices have changed since it was trained."
        same_recipe = (newest.recipe, newest.chosen_recipe) == (in_use.recipe, in_use.chosen_recipe)
        made_with = (newest if same_recipe else in_use).provenance
        scope: Scope = "author" if author else "network"
        try:
            current = self._provenance(remembered(connection, author), scope, adapted_in(made_with))
        except DraftcastError as error:
            return f"Its recipe no longer works. {error}"
        changed = sorted(name for name in current | made_with if current.get(name) != made_with.get(name))
        listed = ", ".join("general model" if name == POOLED else name for name in changed)
        return f"Installed, upgraded or removed since it was trained: {listed}." if changed else None

    def _provenance(self, choice: str, scope: Scope, adapted: Options) -> dict[str, str]:
        key = choice, scope, repr(adapted)
        if key not in self._provenances:
            fitter = RecipeFitter(
                recipe_of(self.app.plugins, choice, scope), self.app.plugins, self.app.scoring_context
            )
            fitter.adapted = adapted
            self._provenances[key] = provenance(fitter, self.app.pooled())
        return self._provenances[key]
