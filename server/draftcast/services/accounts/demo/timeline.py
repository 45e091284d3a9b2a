"""A year of posts by a fictional aquarium, with counts drawn from planted effects and noise."""

import math
import random
import tomllib
from collections.abc import Iterator
from datetime import datetime, timedelta
from importlib.resources import files
from itertools import cycle
from typing import Any

from draftcast.posts import Author, Post

POSTS = 360
HOURS = {8: -0.1, 10: -0.2, 12: 0.0, 14: -0.1, 16: 0.1, 18: 0.35, 20: 0.3}  # and the lift of each, in log counts
MEDIA, LINK, OWN_TAG, FILLER_TAGS, PADDING, NOISE = 0.55, -0.25, 0.3, -0.35, -0.45, 0.45


def made_up_posts(author: Author, now: datetime) -> Iterator[Post]:
    """The same posts every time, one a day until three days before `now`, on its clock."""
    chance = random.Random(7)
    script = tomllib.loads((files("draftcast.services.accounts.demo") / "aquarium.toml").read_text(encoding="utf-8"))
    lines = [(subject, line) for subject in script["subjects"] for line in subject["lines"]]
    chance.shuffle(lines)
    for number, (subject, line) in zip(range(POSTS), cycle(lines)):
        text, lift = _written(line, subject, script, chance)
        has_media, hour = chance.random() < 0.45, chance.choice(list(HOURS))
        day = now - timedelta(days=POSTS + 2 - number)
        level = math.exp(2.5 + lift + MEDIA * has_media + HOURS[hour] + chance.gauss(0, NOISE))
        yield Post(
            text,
            author,
            day.replace(hour=hour, minute=chance.randrange(50), second=0, microsecond=0),
            has_media=has_media,
            is_reply=False,
            is_repost=False,
            id=f"made-up-{number}",
            reposts=round(level),
            replies=round(level * chance.uniform(0.05, 0.3)),
            likes=round(level * chance.uniform(3, 6)),
        )


def _written(line: str, subject: dict[str, Any], script: dict[str, Any], chance: random.Random) -> tuple[str, float]:
    """A post's text, and its lift."""
    lift = subject["lift"]
    if chance.random() < 0.2:
        line, lift = f"{chance.choice(script['padding'])} {line[0].lower()}{line[1:]}", lift + PADDING
    parts = [line, chance.choice(subject["endings"])] if chance.random() < 0.7 else [line]
    if "tag" in subject and chance.random() < 0.65:
        parts, lift = [*parts, subject["tag"]], lift + OWN_TAG
    if chance.random() < 0.2:
        parts, lift = [*parts, *chance.sample(script["filler_tags"], 2)], lift + FILLER_TAGS
    if chance.random() < 0.3:
        parts, lift = [*parts, f"https://aquarium.example/{subject['page']}"], lift + LINK
    return " ".join(parts), lift
