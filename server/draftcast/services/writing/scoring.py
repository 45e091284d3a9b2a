"""Scores drafts with the stored models.

One query per request tells whether the loaded models are still those in use, so a new one reaches every process
without a restart. Where a model fails, the last one that works takes over, or else the pooled one, and a note says so.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from draftcast.errors import DraftcastError, PluginError, UnusableModelError
from draftcast.modelling.hosting.blame import without_draft
from draftcast.modelling.saving.models import Model
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.scoring.scores import Note, Score
from draftcast.modelling.training.personal import PersonalModel
from draftcast.modelling.training.response import ResponseModel
from draftcast.posts import Author, Draft
from draftcast.services.accounts.naming import unreachable
from draftcast.services.application import Application
from draftcast.services.cache import SizedCache
from draftcast.services.models.goal_changes import recent_goal_change
from draftcast.services.models.problems import Problems
from draftcast.services.models.versions import load_version
from draftcast.services.people.access import OWNER, Access
from draftcast.services.writing.stored_history import StoredHistory
from draftcast.store.authors import StoredAuthor, get_author
from draftcast.store.models import Version, scoring_stamp, working_versions
from draftcast.store.posts import author_posts

T = TypeVar("T")

LOADED_PER_SAVED_BYTE = 3  # a vocabulary takes more room as Python objects than as JSON
BYTES_PER_POST, BYTES_PER_ENTRY = 2_000, 150_000  # an entry holds the posts just before a draft
HISTORY_POSTS = 250  # enough for the pooled model's forecast
RETRY_SECONDS = 30  # before a model that failed to load is tried again
BATCH_DRAFTS = 256
_PROBE = Draft("Is this server ready? Find out at https://example.org #status")


@dataclass
class _Found:
    """The first of an owner's versions that works."""

    version: Version | None = None
    model: Model | None = None
    failure: DraftcastError | None = None  # of the version in use
    provisional: bool = False  # whether a download would improve on it


@dataclass
class _Entry:
    stamp: tuple[Any, ...]
    author: StoredAuthor | None
    scorer: Scorer  # without the response model, which all entries share
    found: _Found
    loaded_at: float = field(default_factory=time.monotonic)


class Scorers:
    def __init__(self, app: Application) -> None:
        self.app, self.problems = app, Problems(app)
        self.cache: SizedCache[_Entry] = SizedCache(app.settings.model_cache_mb << 20, least=2)  # own and response
        self.on_lacking_download: Callable[[], None] = lambda: None  # must not keep the request waiting

    def check_ready(self) -> None:
        self.score([_PROBE])

    def score(self, drafts: Sequence[Draft], access: Access = OWNER) -> list[Score]:
        """In order, each independent of the others."""
        places: dict[Author | None, list[int]] = defaultdict(list)
        for place, draft in enumerate(drafts):
            places[draft.author].append(place)
        scores: dict[int, Score] = {}
        for own in places.values():
            for some in (own[start : start + BATCH_DRAFTS] for start in range(0, len(own), BATCH_DRAFTS)):
                scores.update(zip(some, self._score_together([drafts[place] for place in some], access), strict=True))
        return [scores[place] for place in range(len(drafts))]

    def _score_together(self, drafts: list[Draft], access: Access) -> list[Score]:
        if len(drafts) > 1:
            try:
                return self.use(drafts, access, Scorer.score, fall_back=False)
            except PluginError:
                pass  # only the drafts that a plugin fails on should fall back
        return [self.use([draft], access, Scorer.score)[0] for draft in drafts]

    def use(
        self, drafts: Sequence[Draft], access: Access, work: Callable[[Scorer, list[Draft]], T], fall_back: bool = True
    ) -> T:
        """Do `work` with the scorer of the drafts' one author. It gets the drafts with the latest follower counts."""
        return self._work(drafts, access, work, fall_back)[0]

    def scoring_version(self, author: StoredAuthor | None) -> Version | None:
        """The version that a draft would be scored with now. Without an author, the response model's."""
        try:
            _, own, response = self._work(
                [replace(_PROBE, author=author.author if author else None)], OWNER, Scorer.score
            )
        except PluginError:
            return None
        return (own if author else response).version

    def _work(
        self, drafts: Sequence[Draft], access: Access, work: Callable[[Scorer, list[Draft]], T], fall_back: bool = True
    ) -> tuple[T, _Found, _Found]:
        """Its result, then the author's model and the response model that gave it."""
        author = drafts[0].author
        response_stamp, *stamp = scoring_stamp(self.app.database, author)
        if author is not None and not access.reaches(stamp[0]):
            raise unreachable(author, access)
        failed: dict[str, PluginError] = {}
        while True:
            own, response = self._personal(author, tuple(stamp), failed), self._response(response_stamp, failed)
            scorer = _joined(own, response)
            try:
                return work(scorer, [_completed(draft, own.author) for draft in drafts]), own.found, response.found
            except PluginError as error:
                if not fall_back:
                    raise
                using = [each.found.version for each in (own, response) if _uses(each.found.version, error.plugin)]
                failed[error.plugin] = _safe_to_show(error, scorer, author)
                if not using:
                    raise failed[error.plugin] from None
                for version in filter(None, using):
                    self.problems.note(version, failed[error.plugin])

    def _response(self, stamp: object, failed: dict[str, PluginError]) -> _Entry:
        def load() -> tuple[StoredAuthor | None, Scorer, _Found]:
            return None, Scorer(self.app.pooled()), self._first_working(None, failed) if stamp else _Found()

        return self._cached(("response", *failed), (stamp,), load)

    def _personal(self, author: Author | None, stamp: tuple[Any, ...], failed: dict[str, PluginError]) -> _Entry:
        def load() -> tuple[StoredAuthor | None, Scorer, _Found]:
            pooled = self.app.pooled(recheck=True)  # a job may have downloaded what its model needs
            if stamp[0] is None:
                return None, Scorer(pooled, notes=(_NO_HISTORY,) if author else ()), _Found()
            found = self._first_working(stamp[0], failed)
            personal = found.model if isinstance(found.model, PersonalModel) else None
            with self.app.database.read() as connection:
                stored = get_author(connection, stamp[0])
                pooled_scores = personal is None or "original" not in personal.parts
                history = (
                    author_posts(connection, stored, kind="original", latest=HISTORY_POSTS) if pooled_scores else []
                )
                change = found.version and recent_goal_change(connection, found.version)
            notes = _notes(stored, found, has_history=bool(history))
            notes += (Note("goal_changed", change),) if change else ()
            scorer = Scorer(pooled, personal, None, history, stored.goal, stored.time_zone, notes)
            scorer.earlier_posts = StoredHistory(self.app.database, stored, scorer.zone)
            if lacks_download := scorer.lacks_download:
                self.on_lacking_download()
            return stored, scorer.digested(), replace(found, provisional=lacks_download)

        return self._cached((stamp[0] or ("unknown" if author else "nobody"), *failed), stamp, load)

    def _cached(
        self,
        key: tuple[Any, ...],
        stamp: tuple[Any, ...],
        load: Callable[[], tuple[StoredAuthor | None, Scorer, _Found]],
    ) -> _Entry:
        entry = self.cache.get(key)
        if entry is None or entry.stamp != stamp or entry.scorer.pooled is not self.app.pooled() or _retry_due(entry):
            entry = _Entry(stamp, *load())
            saved = entry.found.version.size if entry.found.version else 0
            size = BYTES_PER_ENTRY + LOADED_PER_SAVED_BYTE * saved + BYTES_PER_POST * len(entry.scorer.history)
            self.cache.put(key, entry, size)
        return entry

    def _first_working(self, author_id: int | None, failed: dict[str, PluginError]) -> _Found:
        with self.app.database.read() as connection:
            versions = working_versions(connection, author_id)
        failure: DraftcastError | None = None
        for version in versions:
            if blamed := next((error for plugin, error in failed.items() if _uses(version, plugin)), None):
                failure = failure or blamed
                continue
            try:
                return _Found(version, load_version(self.app, version), failure)
            except (UnusableModelError, PluginError) as error:
                self.problems.note(version, error)
                failure = failure or error
        return _Found(failure=failure)


_NO_HISTORY = Note(
    "no_history", "This account has no original posts on the server, so this is a general score. Import some."
)


def _notes(author: StoredAuthor, found: _Found, has_history: bool) -> tuple[Note, ...]:
    notes = [Note("made_up", "This is the demo account. Its posts and counts are made up.")] if author.made_up else []
    if found.failure:
        instead = "an earlier model of yours" if found.model else "the general model"
        notes.append(Note("model_unusable", f"Scored with {instead}, because your latest failed. {found.failure}"))
    elif found.model is None:
        no_model = Note("no_model", "This is a general score, since this account has no model of its own yet.")
        notes.append(no_model if has_history else _NO_HISTORY)
    return tuple(notes)


def _joined(own: _Entry, response: _Entry) -> Scorer:
    model, failure = response.found.model, response.found.failure
    if not (model or failure):
        return own.scorer
    scorer = copy(own.scorer)
    scorer.response_model = model if isinstance(model, ResponseModel) else None
    if failure:
        scorer.notes += (Note("model_unusable", f"The latest response model failed, and was not used. {failure}"),)
    return scorer


def _completed(draft: Draft, author: StoredAuthor | None) -> Draft:
    if author is None or (author.followers is None and author.following is None) or draft.followers is not None:
        return draft
    return replace(draft, followers=author.followers, following=draft.following or author.following)


def _uses(version: Version | None, plugin: str) -> bool:
    return version is not None and plugin in version.provenance


def _retry_due(entry: _Entry) -> bool:
    return bool(entry.found.failure or entry.found.provisional) and time.monotonic() - entry.loaded_at > RETRY_SECONDS


def _safe_to_show(error: PluginError, scorer: Scorer, author: Author | None) -> PluginError:
    """The whole message if the plugin fails on our own text too."""
    try:
        scorer.score([replace(_PROBE, author=author)])
    except PluginError as on_probe:
        if on_probe.plugin == error.plugin:
            return on_probe
    return without_draft(error)
