"""Draftcast's services in this process, for what its commands do not show."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from benchmarks.support.product import timed
from benchmarks.support.timelines import Timeline
from draftcast.modelling.training.selection import MIN_POSTS
from draftcast.normalising import as_typed
from draftcast.posts import Draft
from draftcast.services.accounts.naming import named_author
from draftcast.services.application import Application
from draftcast.services.models.training import Training
from draftcast.services.posts.importing import import_posts
from draftcast.settings import Settings

DRAFTS, HISTORY = 60, 1500
FEWEST_POSTS = DRAFTS + MIN_POSTS


@contextmanager
def new_application() -> Iterator[Application]:
    """With the caller's settings, but on an empty data folder."""
    with tempfile.TemporaryDirectory() as home:
        settings = replace(Settings.from_environment(), home=Path(home), database_url=None, redis_url=None)
        with closing(Application(settings)) as app:
            app.prepare()
            yield app


def later_drafts(app: Application, timeline: Timeline, recipe: str | None = "default") -> list[Draft]:
    """After importing the earlier posts and, given a recipe, training on them."""
    originals = [post for post in timeline.originals if post.words]
    import_posts(app, originals[:-DRAFTS][-HISTORY:])
    if recipe:
        Training(app, recipe).personal(named_author(app, timeline.author).id)
    return [as_typed(post.draft) for post in originals[-DRAFTS:]]


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    return timed(work, *arguments, clock=time.process_time)
