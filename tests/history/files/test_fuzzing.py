"""Damaged files give posts that can be stored, or a clear error, and nothing else."""

import copy
import json
import os
import random

import pytest
from tests.history.exports import (
    activity,
    encoded,
    feed_item,
    manifest_js,
    outbox,
    status,
    tweet,
    tweets_js,
    v2_page,
    v2_post,
)
from tests.history.files.test_layouts import CASES
from tests.history.files.test_tables import SAVED_AS
from tests.services.posts.test_importing import PAIR, lines

from draftcast.errors import DraftcastError
from draftcast.history.files.options import ReadOptions
from draftcast.history.files.reading import read_files
from draftcast.history.findings import Account, Withdrawn
from draftcast.history.native import parse_post, to_record
from draftcast.posts import Author, Post
from draftcast_plugins.layouts import draftcast_layouts

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "100"))
LINK = {"url": "https://t.co/a", "expanded_url": "https://x.com/a/status/1"}
FACET = {"index": {"byteStart": 0, "byteEnd": 3}, "features": [{"uri": "https://a.b"}]}
DOCUMENTS = {
    "native": [PAIR[0] | {"urls": ["https://a.b"], "is_reply": True, "Retweets": "2", "time": "9:30"}],
    "records": [
        {"id": "1764584064414646279", "rawContent": "a &amp; b", "date": "2024-03-04", "timezone": "+01", "likes": 1}
        | {"user": {"username": "a", "id": 1}, "conversationId": 5, "media": [], "links": [LINK], "type": "Photo"}
        | {"url": "https://x.com/a/status/1764584064414646279", "in_reply_to": None, "other": "9:30"},
    ],
    "doubtful records": [
        {"text": "b", "date": "2024-03-04", "id": "7", "root": "1.7E+18", "RT": 0, "hour": "", "by": "a"}
    ],
    "v1.1": [tweet(text="https://t.co/a", user={"screen_name": "a", "id_str": "1"}, entities={"urls": [LINK]})],
    "v2": v2_page(v2_post(entities={"urls": [LINK]}, edit_history_tweet_ids=["1", "2"])),
    "Bluesky": {
        "feed": [feed_item(facets=[FACET], embed={"$type": "app.bsky.embed.external", "external": {"uri": "u"}})]
    },
    "statuses": [status(content='<p><a href="https://a.b/@c">@c</a></p>', card={"url": "https://a.b"})],
    "outbox": outbox(activity(), activity() | {"type": "Announce", "published": "2024-01-01"}),
}
LAYOUTS = draftcast_layouts()
FILES = {name: encoded(document) for name, document in DOCUMENTS.items()} | SAVED_AS
FILES |= {"lines": lines(*PAIR).encode(), "script": tweets_js(tweet()).encode(), "manifest": manifest_js(1).encode()}
FILES |= {name: (CASES / name).read_bytes() for name in ("twarc-csv.csv", "rtweet.csv", "twint.csv")}
ODD_VALUES = [
    None,
    True,
    -1,
    10**40,
    1.5,
    float("inf"),
    "",
    "\0\ud800",
    "9" * 5000,
    "²",
    "1e999",
    [],
    [None],
    {},
    {"a": 1},
]
ODD_BYTES = [b"", b'"', b",", b"\n", b"\r", b"\0", b"\xff", b"{", b"[", b"]", b"\\", b"9" * 30, b"-", b"/", b":", b"\t"]


def check(path, content):
    path.write_bytes(content)
    try:
        findings = list(read_files([("given", path)], ReadOptions(Author("x", "ada"), layouts=lambda: LAYOUTS)))
    except DraftcastError as error:
        assert str(error).startswith("given"), error  # noqa: PT017
        assert len(str(error).encode()) < 5000  # noqa: PT017
        assert "damaged" not in str(error) or content.startswith(b"PK"), error.__cause__  # noqa: PT017
        return
    for finding in findings:
        if isinstance(finding, Post):
            assert parse_post(json.loads(json.dumps(to_record(finding), ensure_ascii=False).encode())) == finding
        elif isinstance(finding, Account | Withdrawn):
            assert b"\0" not in finding[1].encode()
            assert len(finding[1]) < 400


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from places(inner)


@pytest.mark.parametrize("name", FILES)
def test_damaged_bytes(tmp_path, name):
    chance = random.Random(name)
    for _ in range(ROUNDS // 5 if "workbook" in name else ROUNDS):  # each workbook starts a process
        content = bytearray(FILES[name])
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(content) + 1)
            odd = chance.choice([*ODD_BYTES, chance.randbytes(1)])
            content[at : at + chance.choice([0, 1, len(odd), len(odd), 9])] = odd
        check(tmp_path / "file", content)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_every_value_replaced_by_an_odd_one(tmp_path, name):
    document = copy.deepcopy(DOCUMENTS[name])
    for holder, key in list(places(document)):
        usual = holder[key]
        for holder[key] in ODD_VALUES:
            check(tmp_path / "file", encoded(document))
        holder[key] = usual
