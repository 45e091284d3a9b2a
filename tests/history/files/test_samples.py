"""Real exports, against the counts in their manifest."""

import csv
import json
from contextlib import suppress

import pytest
from tests.history.exports import (
    stored,
)
from tests.support.samples import SAMPLES, needs_samples

from draftcast.errors import InvalidInputError
from draftcast.services.posts.importing import import_files
from draftcast.store.merging import wording

pytestmark = needs_samples

FIGURES = ("posts", "originals", "replies", "repost_items", "reposts_on_originals", "likes_on_originals")
REFUSED = {
    "x_archive/ditto/empty_tweet.js": "no posts",
    "x_grailbird/ditto_2015_08.js": "holds no counts",
    "mastodon_outbox/before_4.3_no_counts.json": "hold no counts",
    "x_analytics_old/wrong_file_daily_*.csv": "totals for each day",
}
EARLIER_EDITS = {"x_archive/alrocar/tweets.js": (5, 5, 0, 0, 0, 0)}  # the manifest counts each version
MANIFEST = []
with suppress(FileNotFoundError), (SAMPLES / "MANIFEST.tsv").open(encoding="utf-8") as listing:
    MANIFEST = [row for row in csv.DictReader(listing, delimiter="\t") if row["posts"] != "-"]


@pytest.mark.parametrize(
    "row", [row for row in MANIFEST if row["file"] not in REFUSED], ids=lambda row: row["file"][-40:]
)
def test_a_sample_gives_its_manifests_counts(app, row):
    path = SAMPLES / row["file"]
    import_files(app, [path.parent if path.suffix == ".js" else path])
    posts = stored(app)
    own = [post for post in posts if not post.is_repost]
    originals = [post for post in own if not post.is_reply]
    found = (len(posts), len(originals), len(own) - len(originals), len(posts) - len(own))
    found += (sum(post.reposts for post in originals), sum(post.likes for post in originals))
    merged = EARLIER_EDITS.get(row["file"], [0] * 6)
    assert found == tuple(int(row[name]) - fewer for name, fewer in zip(FIGURES, merged, strict=True))


@pytest.mark.parametrize("file", REFUSED)
def test_a_sample_that_cannot_serve_is_refused(app, file):
    with pytest.raises(InvalidInputError, match=REFUSED[file]):
        import_files(app, SAMPLES.glob(file))


def test_every_long_post_finds_its_row(app):
    folder = SAMPLES / "x_archive/alrocar"
    import_files(app, [folder])
    posts = {wording(post.text) for post in stored(app)}
    notes = json.loads((folder / "note-tweet.js").read_bytes().partition(b"=")[2])
    texts = [wording(note["noteTweet"]["core"]["text"]) for note in notes]
    assert sum(any(post.endswith(text) for post in posts) for text in texts) == len(notes) == 41


def test_blueskys_odd_posts_are_read(app):
    report = import_files(app, [SAMPLES / "bluesky_other/twitwi_edge_case_posts.json"])
    assert len(stored(app)) + sum(report.left_out.values()) == 123
    assert report.left_out["dated impossibly"] == 1
