"""Made-up inputs for the checks: ordinary ones, and the odd ones that real use brings."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np

from draftcast.plugin import Array, Author, Block, Draft, Post, Rows
from draftcast.plugin.earlier import in_sequence
from draftcast.posts import MAX_DRAFT_CHARACTERS, STORED_COUNTS

AUTHORS = (Author("x", "first"), Author("bluesky", "second.example"))
START, GAP = datetime(2024, 1, 1, tzinfo=UTC), timedelta(hours=13)
TRAINING, ORDINARY = 60, 12  # how many posts a check fits on, and how many later ones it tries
VERY_LONG = "a very long draft"

_OPENINGS = ("3 reasons to visit", "We love", "Have you seen", "NEW:", "I was wrong about", "Thanks @friend for")
_SUBJECTS = ("the old harbour", "our garden", "the night market", "this terrible weather", "the library's new roof")
_ENDINGS = (".", "!", "?", " 🎉", ". Tickets are $12.50 #weekend", ".\n\nMore soon. Tell a friend…")
_LINKS = ("https://example.org/news", "https://example.com/a?b=1", None, None)


def sample_posts(count: int = TRAINING) -> list[Post]:
    """Made-up posts of two authors, oldest first, and the same every time."""
    chance = random.Random(0)
    posts = []
    for number in range(count):
        link, appeal = chance.choice(_LINKS), chance.gauss(0, 1.2)
        text = f"{chance.choice(_OPENINGS)} {chance.choice(_SUBJECTS)}{chance.choice(_ENDINGS)}"
        posts.append(
            Post(
                f"{text} {link}" if link else text,
                AUTHORS[number % 2],
                START + number * GAP,
                has_media=chance.random() < 0.3,
                is_reply=chance.random() < 0.15,
                urls=(link,) if link else (),
                followers=1000 + number,
                following=200,
                id=str(number),
                reposts=int(math.exp(appeal)),
                replies=int(math.exp(appeal - 1)),
                likes=int(math.exp(appeal + 2)),
                views=int(math.exp(appeal + 6)),
                clicks=int(math.exp(appeal + 1)),
            )
        )
    return in_sequence(posts)


def sample_drafts() -> dict[str, Draft]:
    """By what to call each in a message: the ordinary ones, then the odd."""
    later = [post.draft for post in sample_posts(TRAINING + ORDINARY)[TRAINING:]]
    plain = replace(later[-1], text="A plain draft", urls=())
    texts = {
        "an emoji-only draft": "🎉👩🏽‍🚀🇳🇿",
        "a right-to-left draft": "مرحبا بالعالم، שלום עולם!",
        "a draft without spaces": "今天的天气真好。",
        "a link-only draft": "https://example.org/",
        "a punctuation-only draft": "?!…",
        VERY_LONG: ("So much to say, in 1 post. " * 1000)[:MAX_DRAFT_CHARACTERS],
    }
    return {
        **{f"ordinary draft {number} ({draft.text!r})": draft for number, draft in enumerate(later, 1)},
        "an empty draft": replace(plain, text="", has_media=True),
        **{name: replace(plain, text=text) for name, text in texts.items()},
        "a draft whose flags, links and audience are None": Draft(plain.text, plain.author, plain.created_at),
        "a draft whose earlier posts are unknown": replace(plain, history=None),
        "an author's first draft": in_sequence([plain])[0],
        "a draft a second after a post without text": in_sequence(
            [replace(plain, text="", has_media=True, created_at=plain.created_at - timedelta(seconds=1)), plain]
        )[1],
        "a draft without an author": replace(plain, author=None),
        "a new author's draft": replace(plain, author=Author("mastodon", "new@example.org")),
    }


def editable_drafts() -> dict[str, Draft]:
    """With the links, mentions and numbers that an editor must keep."""
    texts = (
        "Just a reminder that the night market really opens at 7:30 on Friday. Thanks @friend for 12 new stalls! "
        "See https://example.org/Night_Market?day=5 in order to book. #weekend #market",
        "our garden has 1,200 tulips this year.\nCount them with @Friend... https://example.com/a?b=1 #Weekend",
        "Am 3. Mai öffnet die Bibliothek wieder. Das neue Dach hat 2,5 Millionen gekostet: https://example.org/Dach",
        "港の夜市は今夜7時からです。新しい屋台が12軒あります。ぜひ来てください https://example.org/ja",
    )
    return {f"the draft {text!r}": Draft(text, AUTHORS[0], START + TRAINING * GAP, has_media=False) for text in texts}


def thin_histories() -> dict[str, list[Post]]:
    posts = sample_posts()
    unknown = dict.fromkeys((*STORED_COUNTS, "has_media", "is_reply", "urls", "followers", "following"))
    return {
        "posts of which only the likes are known": [_changed(post, unknown | {"likes": post.likes}) for post in posts],
        "posts whose counts are all 0": [with_counts(post, 0) for post in posts],
        "posts without text": [replace(post, text="", urls=(), has_media=True) for post in posts],
    }


def with_counts(post: Post, count: int) -> Post:
    return _changed(post, dict.fromkeys(STORED_COUNTS, count))


def _changed(post: Post, values: dict[str, int | None]) -> Post:
    return replace(post, **values)  # type: ignore[arg-type]


ROW_NAMES = (*(f"ordinary row {number}" for number in range(1, ORDINARY + 1)), "a row of zeros", "a far-out row")


def sample_rows(picks: Sequence[int]) -> Rows:
    """A block of each kind. The first rows are for training, and the rest are those of `ROW_NAMES`."""
    from scipy import sparse

    chance, count = np.random.default_rng(0), TRAINING + len(ROW_NAMES)
    measures = np.column_stack([chance.normal(size=(count, 3)), chance.random(count) < 0.3, np.ones(count)])
    embedding = chance.normal(size=(count, 8)).astype(np.float32) / 8**0.5
    terms = (chance.random((count, 20)) < 0.2).astype(np.float32)
    measures[-2], embedding[-2], terms[-2], measures[-1] = 0, 0, 0, 1000
    blocks = (
        Block(measures, [f"measure {number}" for number in range(5)]),
        Block(embedding, [f"dimension {number}" for number in range(8)], "embedding"),
        Block(sparse.csr_array(terms), [f"term {number}" for number in range(20)], "terms"),
    )
    times = START.timestamp() + GAP.total_seconds() * np.arange(count)
    return Rows(blocks, times, chance.normal(size=count) / 4).take(np.array(picks))


def sample_targets(task: str) -> Array:
    """For a learner of counts: the goal, and a count that is known only for the later half."""
    appeal = sample_rows(range(TRAINING)).measures()[:, 0] + np.random.default_rng(1).normal(size=TRAINING) / 2
    if task == "chance":
        return (appeal > 0).astype(float)[:, None]
    targets: Array = np.log1p(np.floor(np.exp(appeal[:, None] + [1, 3])))
    targets[: TRAINING // 2, 1] = np.nan
    return targets
