"""X's account archive: JSON behind a JavaScript assignment, in several files that make sense only together."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from draftcast.errors import InvalidInputError
from draftcast.history.files.inputs import Input
from draftcast.history.files.json_values import json_values, open_json
from draftcast.history.files.problems import at_line, in_file
from draftcast.history.findings import Finding, Note, Recognised
from draftcast.history.handles import parse_author
from draftcast.history.networks.x import Json, from_v1
from draftcast.history.times import parse_time
from draftcast.posts import Author
from draftcast.text.escapes import unescape

NO_COUNTS = (
    "This is X's old kind of archive, which holds no counts. Request a new one under Settings, Your account, "
    "Download an archive of your data."
)
_ASSIGNMENT = re.compile(r"\s*(?:window\.YTD\.(\w+)\.part\d+|window\.__THAR_(CONFIG)|(Grailbird)\.data\.\w+)\s*=")
_LEADING_MENTIONS = re.compile(r"^(?:@\w+\s+)+")
_CONTENTS = {"tweets": "posts", "community_tweet": "Community posts", "note_tweet": "long posts' full texts"}
_SECONDS_APART = range(-2, 3)  # between a long post's note and its row


def part_kind(start: str) -> str | None:
    """What a file that starts so holds, such as `tweets` or `direct_messages`; None if it is no part of an archive."""
    match = _ASSIGNMENT.match(start)
    kind = match and (match[1] or match[2] or match[3])
    return {"tweet": "tweets", "CONFIG": "manifest"}.get(kind, kind) if kind else None


class Archive:
    def __init__(self, given: Author | None) -> None:
        self._given = given
        self._author: Author | None = None
        self._account_id: str | None = None
        self._made_at: object = None
        self._listed: dict[str, int] = {}  # how many posts and long posts the manifest promises
        self._notes: dict[tuple[int, str], Json] = {}

    def read(self, parts: Sequence[tuple[str, Input]]) -> Iterator[Finding]:
        readers = {"account": self._account, "manifest": self._manifest, "note_tweet": self._note}
        readers |= {"tweets": self._post, "community_tweet": self._post}
        seen: dict[str, int] = defaultdict(int)
        for kind, file in parts:
            if kind == "Grailbird":
                raise InvalidInputError(f"{file.name}: {NO_COUNTS}")
            if kind not in readers:
                yield Note(f"{file.name} was not read: an archive's public posts are in tweets.js.")
        for kind, reader in readers.items():
            for file in (file for part, file in parts if part == kind):
                yield Recognised(file.name, "X archive")
                with in_file(file.name), open_json(file.open()) as stream:
                    for line, value in json_values(stream, after="="):
                        seen[kind] += 1
                        yield from at_line(line, reader(value))
        for kind, what in _CONTENTS.items():
            if seen[kind] < self._listed.get(kind, 0):
                yield Note(
                    f"The archive lists {self._listed[kind]:,} {what}, but these files hold {seen[kind]:,}. "
                    f"Import the whole ZIP, or every {kind.replace('_', '-')}*.js."
                )

    def _account(self, value: Json) -> Iterator[Finding]:
        yield from self._identify(value["account"]["username"], value["account"]["accountId"])

    def _manifest(self, value: Json) -> Iterator[Finding]:
        self._made_at = parse_time(value["archiveInfo"]["generationDate"])
        for name, kind in (
            ("tweet", "tweets"),
            ("tweets", "tweets"),
            ("noteTweet", "note_tweet"),
            ("communityTweet", "community_tweet"),
        ):
            if files := value.get("dataTypes", {}).get(name, {}).get("files"):
                self._listed[kind] = sum(int(file["count"]) for file in files)
        yield from self._identify(value["userInfo"]["userName"], value["userInfo"]["accountId"])

    def _identify(self, username: str, account_id: object) -> Iterator[Finding]:
        author = parse_author(f"x:{username}")
        if self._account_id not in (None, str(account_id)):
            raise InvalidInputError(f"The archives of {self._author} and {author} are mixed. Import one at a time.")
        self._author, self._account_id = author, str(account_id)
        yield from ()

    def _note(self, value: Json) -> Iterator[Finding]:
        note = value["noteTweet"]
        self._notes[_second(note["createdAt"]), _opening(note["core"]["text"])] = note["core"]
        yield from ()

    def _post(self, value: Json) -> Iterator[Finding]:
        tweet = value.get("tweet", value)
        yield from from_v1(self._in_full(tweet), self._author or self._given, self._account_id, self._made_at)

    def _in_full(self, tweet: Json) -> Json:
        """A long post's note does not give its row's id: only its time and opening words tie them."""
        if not self._notes:
            return tweet
        text = tweet["full_text"]
        second, opening = _second(tweet["created_at"]), _opening(unescape(text))
        note = next(filter(None, (self._notes.get((second + gap, opening)) for gap in _SECONDS_APART)), None)
        if note is None:
            return tweet
        mentions = _LEADING_MENTIONS.match(text)
        addressees = mentions[0] if mentions and not note["text"].startswith(mentions[0]) else ""
        entities = tweet.get("entities") or {}
        links = [{"url": url.get("shortUrl"), "expanded_url": url.get("expandedUrl")} for url in note.get("urls") or ()]
        full_text = addressees + note["text"].replace("&", "&amp;")  # rows are escaped, and notes are not
        return tweet | {"full_text": full_text, "entities": entities | {"urls": [*entities.get("urls", ()), *links]}}


def _second(time: Any) -> int:
    moment = parse_time(time)
    return int(moment.timestamp()) if moment else 0


def _opening(text: str) -> str:
    return _LEADING_MENTIONS.sub("", text)[:25]
