"""Trains a model from the stored posts, and publishes it in one transaction."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import sqlalchemy as sa

from draftcast.errors import NotFoundError, PluginError, UnusableModelError
from draftcast.modelling.evaluation.replacement import why_clearly_worse
from draftcast.modelling.saving.models import Model, save_model
from draftcast.modelling.saving.provenance import provenance
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.training.personal import PersonalModel, train_personal
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.response import train_response_model
from draftcast.normalising import as_typed
from draftcast.posts import Post
from draftcast.services.application import Application, Report, silently
from draftcast.services.models.goal_changes import picked_goal
from draftcast.services.models.obstacles import noting_obstacles
from draftcast.services.models.recipes import recipe_of, remember, remembered
from draftcast.services.models.versions import load_version
from draftcast.services.posts.linked_pages import fetch_needs
from draftcast.services.results.recording import forecast_new_posts, record_held_out
from draftcast.services.writing.scoring import Scorers
from draftcast.store.authors import StoredAuthor, authors, get_author, list_authors, lock_authors, training_revision
from draftcast.store.models import Version, add_version, prune_versions, put_in_use, version_in_use
from draftcast.store.obstacles import clear_obstacle
from draftcast.store.posts import author_posts, everyones_posts, left_out_keys

M = TypeVar("M", bound=Model)

SAMPLES = 3  # posts that a saved model must predict alike once reloaded


def _unconditionally(connection: sa.Connection) -> None:
    """Training in the foreground holds no lease."""


@dataclass
class Training:
    """`recipe`, where given, is remembered, and its model is used even if it is worse."""

    app: Application
    recipe: str | None = None
    report: Report = silently
    confirm: Callable[[sa.Connection], None] = _unconditionally  # raises if the model may not be published after all
    lacked: dict[str, str] = field(default_factory=dict)  # afterwards: the families that this machine lacks, and why

    def personal(self, author_id: int) -> Version:
        with noting_obstacles(self.app, author_id, self.recipe):
            return self._personal(author_id)

    def response(self) -> Version:
        with noting_obstacles(self.app, None, self.recipe):
            return self._response()

    def _personal(self, author_id: int) -> Version:
        self.report("Reading the posts", 0, 0)
        with self.app.database.snapshot() as connection:
            author = get_author(connection, author_id)
            revision = training_revision(connection, author)
            posts, left_out = author_posts(connection, author), left_out_keys(connection, author_id)
            choice, current = self.recipe or remembered(connection, author), version_in_use(connection, author_id)
        if current and current.revision != revision:
            forecast_new_posts(Scorers(self.app), author)  # while no model has learned from them
        fitter = RecipeFitter(
            recipe_of(self.app.plugins, choice, "author"),
            self.app.plugins,
            self.app.training_context(author_id, self.report),
        )
        pooled, previous = self.app.prepare(self.report), picked_goal(current)
        model, blob = self._fit(
            fitter, posts, lambda: train_personal(posts, fitter, pooled, author.goal, author.time_zone, previous)
        )
        choices = _digest(choice, author.goal, author.time_zone, sorted(left_out))
        # A model that its owner's new choices call for is used whatever its record.
        rival = current if current and current.choices == choices and self.recipe is None else None
        version = self._publish(
            blob,
            fitter,
            [author],
            author_id=author_id,
            choices=choices,
            chosen_recipe=choice,
            chosen_goal=author.goal,
            revision=revision,
            goal=model.goal,
            posts=sum(part.posts for part in model.parts.values()),
            track_record=model.main_part.track_record.summary(),
            set_aside=rival and self._why_worse(model, rival, posts),
        )
        record_held_out(self.app, author, model, posts, fitter.recipe.posts)
        return version

    def _response(self) -> Version:
        self.report("Reading every author's posts", 0, 0)
        with self.app.database.snapshot() as connection:
            taught_by = list_authors(connection, ~authors.c.made_up)
            choice, revision = self.recipe or remembered(connection, None), training_revision(connection, None)
            recipe = recipe_of(self.app.plugins, choice, "network")
            posts = everyones_posts(connection, latest=recipe.posts.most_recent)
        fitter = RecipeFitter(recipe, self.app.plugins, self.app.training_context(None, self.report))
        zones = {str(each): each.time_zone for each in taught_by if each.time_zone != "UTC"}
        model, blob = self._fit(fitter, posts, lambda: train_response_model(posts, fitter, zones))
        return self._publish(
            blob,
            fitter,
            taught_by,
            author_id=None,
            choices=_digest(choice),
            chosen_recipe=choice,
            revision=revision,
            posts=model.posts,
        )

    def _why_worse(self, model: PersonalModel, rival: Version, posts: Sequence[Post]) -> str | None:
        try:
            old = load_version(self.app, rival)
            assert isinstance(old, PersonalModel)
            return why_clearly_worse(model, Scorer(self.app.pooled(), old), posts)
        except (UnusableModelError, PluginError):
            return None

    def _fit(self, fitter: RecipeFitter, history: Sequence[Post], train: Callable[[], M]) -> tuple[M, bytes]:
        """The model, and the same as saved."""

        def attempt() -> tuple[M, bytes]:
            fetch_needs(self.app, fitter.needs(), history, self.report)
            model = train()
            self.report("Saving the model", 0, 0)
            samples = [as_typed(post.draft) for post in history[-SAMPLES:]]
            return model, save_model(model, self.app.plugins, self.app.scoring_context, samples)

        return fitter.despite_failures(attempt)

    def _publish(self, blob: bytes, fitter: RecipeFitter, taught_by: list[StoredAuthor], **facts: Any) -> Version:
        self.lacked = {name: why for name, why in fitter.missing.items() if name not in fitter.failed}
        facts |= {"recipe": fitter.recipe.name, "failed_families": fitter.failed or None}
        made_with = provenance(fitter, self.app.pooled())
        with self.app.database.write() as connection:
            self.confirm(connection)
            _hold_authors(connection, taught_by)
            version = add_version(connection, blob, provenance=made_with, **facts)
            clear_obstacle(connection, version.author_id)
            if self.recipe:
                remember(connection, version.author_id, self.recipe)
            if version.set_aside is None:
                version = put_in_use(connection, version)
            prune_versions(connection, version.author_id, self.app.settings.kept_versions)
        return version


def _hold_authors(connection: sa.Connection, wanted: list[StoredAuthor]) -> None:
    """Nothing learned from an author who was deleted meanwhile is published, and one model is published at a time."""
    present = lock_authors(connection, wanted[0].id if len(wanted) == 1 else None)
    if not present.issuperset(each.id for each in wanted):
        raise NotFoundError("An account was deleted during the training, so the model was thrown away.")


def _digest(*choices: object) -> str:
    return hashlib.sha256(json.dumps(choices).encode()).hexdigest()[:16]


def outcome(version: Version) -> str:
    """What came of a training, in a sentence or two."""
    learned = f"Version {version.number} learned from {version.posts:,} posts with the recipe {version.recipe}."
    for name, problem in (version.failed_families or {}).items():
        learned += f" It went without the family '{name}', which {problem.rstrip('.')}."
    if version.set_aside:
        return f"{learned} It is not in use. {version.set_aside}"
    record = version.track_record
    if not record or record["verdict"] == "too_few_posts" or record["pairs"] is None:
        return learned
    if record["verdict"] == "no_skill":
        return f"{learned} On the latest {record['posts']} it did no better than chance."
    return (
        f"{learned} It was tested on the latest {record['posts']}: where one did twice as well as another, "
        f"it picked the better one {record['pairs']:.0%} of the time."
    )
