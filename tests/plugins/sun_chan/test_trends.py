import json
from datetime import UTC, datetime, timedelta

import pytest
from tests.plugins.making import fitted, values

from draftcast.errors import UnavailableError
from draftcast.history.fetching import Fetcher
from draftcast.history.handles import parse_author
from draftcast.history.trending import take_snapshot
from draftcast.jobs.kinds.snapshot_trends import kind
from draftcast.jobs.running import run_next_job
from draftcast.plugin import Draft
from draftcast.services.models.recipes import remember
from draftcast.services.posts.trend_snapshots import wanted_sources
from draftcast.store.authors import ensure_author
from draftcast_plugins.sun_chan.families.base import Base

BLUESKY, MASTODON = "/xrpc/app.bsky.unspecced.getTrends?limit=25", "/api/v1/trends/tags?limit=20"


def choose(app, author, recipe):
    with app.database.write() as connection:
        remember(connection, ensure_author(connection, parse_author(author)).id, recipe)


def test_snapshots_are_taken_only_while_a_recipe_asks(make_app, site):
    site.answers = {BLUESKY: (200, {}, json.dumps({"trends": [{"topic": "17", "displayName": "Solar Eclipse"}]}))}
    app = make_app(bluesky_api=site.url)

    def hour_passes():
        kind.periodic(app)
        return run_next_job(app)

    choose(app, "x:ada", "sun-chan")
    choose(app, "bluesky:bob.test", "default")
    assert not hour_passes()
    assert site.asked == []

    choose(app, "bluesky:bob.test", "sun-chan")
    choose(app, "mastodon:cy@down.test", "sun-chan")
    assert wanted_sources(app) == ["bluesky", "down.test"]
    assert hour_passes()
    assert values(fitted(Base(), [], app.scoring_context), Draft("A solar eclipse!"))["trend"] == 1

    choose(app, "bluesky:bob.test", "default")
    choose(app, "mastodon:cy@down.test", "default")
    assert not hour_passes()
    assert site.asked == [BLUESKY]


def test_mastodons_trends_are_hashtags(site):
    site.answers = {MASTODON: (200, {}, json.dumps([{"name": "Caturday", "history": []}]))}
    assert take_snapshot(site.url, Fetcher([site.url]), site.url).terms == ["#Caturday"]


@pytest.mark.parametrize("answer", [(401, {}, "{}"), (200, {}, "<html>"), (200, {}, '{"error": 1}'), (200, {}, "[{}]")])
def test_a_server_without_trends_is_named(site, answer):
    site.answers = {MASTODON: answer}
    with pytest.raises(UnavailableError, match=r"127\.0\.0\.1"):
        take_snapshot(site.url, Fetcher([site.url]), site.url)


def test_the_take_command_asks_bluesky_but_no_private_mastodon(draftcast, site, monkeypatch):
    site.answers = {BLUESKY: (200, {}, '{"trends": [{"displayName": "Eclipse"}]}')}
    monkeypatch.setenv("DRAFTCAST_BLUESKY_API", site.url)
    assert draftcast("trends", "take", "Bluesky").stdout == "bluesky: Eclipse\n"
    assert "private address" in draftcast("trends", "take", f"inside.test:{site.server_port}").stderr
    assert site.asked == [BLUESKY]


def test_a_file_of_snapshots_speaks_only_for_the_day_after_each(app, draftcast, tmp_path):
    (path := tmp_path / "trends.jsonl").write_bytes(
        b'\xef\xbb\xbf{"taken_at": "2024-03-01T12:00:00Z", "terms": ["#EarthHour"]}\r\n\r\n'
        b'{"taken_at": "2024-03-01 15:00", "terms": []}\r\n'
    )
    assert draftcast("trends", "import", path).exit_code == 0
    noon = datetime(2024, 3, 1, 12, tzinfo=UTC)
    found = app.scoring_context.trends([noon + timedelta(hours=hours) for hours in (-1, 1, 4, 30)])
    assert found == [None, {"#earthhour"}, set(), None]
    assert "#earthhour" in draftcast("trends", "list").stdout


@pytest.mark.parametrize(
    "line", ["not json", '{"terms": []}', '{"taken_at": "soon", "terms": []}', '{"taken_at": 1, "terms": "a"}']
)
def test_a_bad_line_is_named_and_nothing_is_kept(draftcast, tmp_path, line):
    (path := tmp_path / "trends.jsonl").write_text('{"taken_at": "2024-03-01", "terms": ["a"]}\n' + line)
    result = draftcast("trends", "import", path)
    assert result.exit_code == 1
    assert "trends.jsonl: Line 2" in result.stderr
    assert json.loads(draftcast("trends", "list", "--json").stdout) == []
