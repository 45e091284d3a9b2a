"""Files that schedulers import. Each takes one account's posts at a time, with times on that account's clock."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

_RUNS_IN_A_SPREADSHEET = re.compile(r"[=＝]|[+@＋＠－-].*[(|]", re.DOTALL)


@dataclass(frozen=True)
class Scheduler:
    columns: Mapping[str, str]  # each header in order, and what goes under it
    most_posts: int  # in a file


@dataclass(frozen=True)
class ReadyPost:
    text: str
    at: datetime | None  # without one, a scheduler takes the next place in its queue
    links: Sequence[str]  # that the text lacks
    pictures: Sequence[str]


SCHEDULERS = {
    "buffer": Scheduler(
        {"Text": "text_and_link", "Image URL": "picture", "Tags": "", "Posting Time": "time"},
        most_posts=100,  # it drops the rest without a word
    ),
    "publer": Scheduler(
        {
            "Date - Intl. format or prompt": "time",
            "Text": "text",
            "Link(s) - Separated by comma for FB carousels": "link",
            "Media URL(s) - Separated by comma": "pictures",
            "Title - For the video, pin, PDF ..": "",
            "Label(s) - Separated by comma": "",
            "Alt text(s) - Separated by ||": "",
            "Comment(s) - Separated by ||": "",
            "Pin board, FB album, or Google category": "",
            "Post subtype - I.e. story, reel, PDF ..": "",
            "CTA - For Facebook links or Google": "",
            "Reminder - For stories, reels, shorts, and TikToks": "",
        },
        most_posts=500,
    ),
}


def scheduler_files(scheduler: Scheduler, posts: Sequence[ReadyPost]) -> list[bytes]:
    files = []
    for start in range(0, len(posts), scheduler.most_posts):
        text = io.StringIO()
        values = map(_values, posts[start : start + scheduler.most_posts])
        rows = ([each.get(name, "") for name in scheduler.columns.values()] for each in values)
        csv.writer(text).writerows([list(scheduler.columns), *rows])
        files.append(text.getvalue().encode(errors="replace"))
    return files


def _values(post: ReadyPost) -> dict[str, str]:
    """The usual guard, an apostrophe, would be posted. So a space goes before text that a spreadsheet could run."""
    text = f" {post.text}" if _RUNS_IN_A_SPREADSHEET.match(post.text) else post.text
    card = post.links[:1] if not post.pictures else ()  # a post shows a link's card or a picture, not both
    return {
        "time": f"{post.at:%Y-%m-%d %H:%M}" if post.at else "",
        "text_and_link": " ".join([text, *post.links]),
        "text": " ".join([text, *post.links[len(card) :]]),
        "link": "".join(card),
        "picture": "".join(post.pictures[:1]),
        "pictures": ",".join(post.pictures),
    }
