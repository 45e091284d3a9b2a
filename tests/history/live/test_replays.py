"""Answers recorded from the real networks, replayed by stand-ins on loopback."""

import json

from tests.history.connected import Live
from tests.history.stand_ins import Answer, Bluesky, Mastodon, X
from tests.support.samples import SAMPLES, needs_samples

pytestmark = needs_samples


def recorded(name):
    return json.loads((SAMPLES / name).read_bytes())


def test_mastodons_recorded_pages_replay(serve, make_app):
    site, exchanges = serve(Mastodon()), recorded("mastodon_other/rtoot_paging_headers.json")
    pages = [recorded(f"mastodon_statuses/rtoot_page{n}.json") for n in range(1, 6)]
    site.account = pages[0][0]["account"]
    site.name = f"mastodon:{site.account['acct']}@social.example"
    live = Live(site, make_app).connect()
    site.fail(*(Answer(200, page, each["headers"]) for page, each in zip(pages, exchanges, strict=True)), after=1)
    assert live.sync().added == 100
    asked = [request.query["max_id"] for request in site.requests[3:7]]
    assert asked == [each["uri"].rpartition("max_id=")[2] for each in exchanges[1:]]


def test_blueskys_recorded_page_replays(serve, make_app):
    site, page = serve(Bluesky()), recorded("bluesky_author_feed/bskyr_chriskenny.json")
    site.did, site.handle = (page["feed"][0]["post"]["author"][name] for name in ("did", "handle"))
    live = Live(site, make_app).connect()
    headers = recorded("bluesky_other/bskyr_headers.json")[0]["headers"]
    site.fail(Answer(200, page, headers), Answer(200, {"feed": []}), after=1)
    assert (live.sync().added, site.requests[-1].query["cursor"], live.sleeps) == (50, page["cursor"], [])


def test_xs_recorded_post_replays(serve, make_app):
    live = Live(serve(X()), make_app).connect()
    live.site.fail(Answer(200, recorded("x_api_v2/twarc_edited_after.jsonl") | {"meta": {"result_count": 1}}), after=1)
    assert (live.sync().added, live.posts[0].likes) == (1, 32)
