"""The posts worth posting again, scored for now."""

from dataclasses import dataclass
from datetime import date, datetime, time
from functools import lru_cache
from zoneinfo import ZoneInfo

from draftcast.addresses import composer_address
from draftcast.modelling.insights.evergreen import evergreen_posts
from draftcast.modelling.insights.findings import LATEST_POSTS
from draftcast.modelling.insights.lessons import ShownPost
from draftcast.modelling.scoring.scores import Score
from draftcast.normalising import as_typed
from draftcast.posts import Draft, Goal, Post
from draftcast.services.application import Application
from draftcast.services.writing.insights import insights
from draftcast.services.writing.scoring import Scorers
from draftcast.store.authors import StoredAuthor
from draftcast.store.posts import author_posts

SCORED, SHOWN = 12, 5


@dataclass(frozen=True)
class Rerun:
    post: ShownPost
    draft: str  # its text, with the link that it had only as a card
    has_media: bool  # the score counts on the image or video being attached again
    score: Score
    composer: str  # the address of the network's compose box, with the draft in it


@dataclass(frozen=True)
class Reruns:
    goal: Goal
    reruns: list[Rerun]  # the best score first


def worth_posting_again(scorers: Scorers, author: StoredAuthor) -> Reruns:
    goal, today = insights(scorers.app, author).goal, datetime.now(ZoneInfo(author.time_zone)).date()
    posts = _candidates(scorers.app, author, goal, today)
    drafts = [_as_new(post) for post in posts]
    reruns = [
        Rerun(ShownPost.of(post, goal), it.text, bool(it.has_media), score, composer_address(author.author, it.text))
        for post, it, score in zip(posts, drafts, scorers.score(drafts), strict=True)
        if not score.over_limit  # a long post, which an export may have cut short
    ]
    return Reruns(goal, sorted(reruns, key=lambda rerun: -rerun.score.score)[:SHOWN])


@lru_cache(maxsize=64)
def _candidates(app: Application, author: StoredAuthor, goal: Goal, today: date) -> list[Post]:
    with app.database.read() as connection:
        posts = author_posts(connection, author, kind="original", latest=LATEST_POSTS)
    zone = ZoneInfo(author.time_zone)
    return evergreen_posts(
        [as_typed(post, zone) for post in posts], goal, datetime.combine(today, time(), zone), SCORED
    )


def _as_new(post: Post) -> Draft:
    """As the Write page describes it, so that both give one score."""
    written = any(token.kind == "link" for token in post.tokens)
    text = post.text if written else " ".join([post.text, *(post.urls or ())[:1]])
    flags = {"has_media": bool(post.has_media), "is_reply": False, "is_quote": False, "continues_thread": False}
    return Draft(text, post.author, **flags)  # type: ignore[arg-type]
