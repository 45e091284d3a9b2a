"""`connect` and `sync` against Bluesky's own servers. `make test-bluesky` runs this; `make test` does not."""

import json
import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil
import pytest
from tests.bluesky.network import Account, running_network
from tests.support.programs import RedisServer

LINK = "https://seeds.example/2024/peas-and-how-to-stake-them"


@pytest.fixture(scope="module")
def network(postgres, tmp_path_factory):
    redis = RedisServer()
    redis.start()
    try:
        tools, scratch = Path(os.environ["BLUESKY_TOOLS"]), tmp_path_factory.mktemp("bluesky")
        with running_network(tools, postgres, redis, scratch) as network:
            yield network
    finally:
        redis.stop()


@pytest.fixture
def run(network, draftcast, monkeypatch):
    """Runs a command once the AppView has caught up, and returns all that it printed."""
    monkeypatch.setenv("DRAFTCAST_BLUESKY_API", network.app_view)

    def run(*words, fails=False):
        network.catch_up()
        result = draftcast(*words)
        assert bool(result.exit_code) == fails, result.output
        return result.stdout + result.stderr

    return run


def exported(run):
    return {post["text"]: post for post in map(json.loads, run("export").splitlines())}


def days_ago(days):
    return datetime.now(UTC) - timedelta(days=days)


def test_the_servers_listen_on_loopback_alone(network):
    sockets = [each for child in psutil.Process().children(recursive=True) for each in child.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_each_kind_of_post_comes_with_its_counts(network, run):
    ada, bo = Account(network, "ada"), Account(network, "bob")
    bo.write("graph.follow", subject=ada.did)
    plain, theirs = ada.post("Peas are up"), bo.post("Beans are not")
    quote = {"$type": "app.bsky.embed.record", "record": plain}
    bo.write("feed.like", subject=plain), bo.write("feed.repost", subject=plain)
    bo.post("Look", embed=quote), bo.post("Look again", embed=quote)
    ada.post("And leeks", reply={"root": plain, "parent": plain})
    ada.post("Give them time", reply={"root": theirs, "parent": theirs})
    ada.post("As I said", embed=quote | {"record": theirs})
    ada.write("feed.repost", subject=theirs)
    link = {"$type": "app.bsky.richtext.facet#link", "uri": LINK}
    ada.post(
        "Voilà seeds.example/2024/peas-an...", facets=[{"index": {"byteStart": 7, "byteEnd": 36}, "features": [link]}]
    )

    assert "6 added" in run("connect", ada.handle)
    posts = exported(run)
    counts = [posts["Peas are up"][name] for name in ("likes", "reposts", "replies", "quotes", "followers")]
    assert counts == [1, 1, 1, 2, 1]
    flags = ("is_reply", "continues_thread", "is_quote", "is_repost")
    assert {text: [flag for flag in flags if post[flag]] for text, post in posts.items()} == {
        "Peas are up": [],
        "And leeks": ["is_reply", "continues_thread"],
        "Give them time": ["is_reply"],
        "As I said": ["is_quote"],
        "Beans are not": ["is_repost"],
        f"Voilà {LINK}": [],
    }
    assert "0 added, 0 updated, 0 removed" in run("sync")


def test_a_sync_follows_counts_deletions_undone_reposts_and_a_new_handle(network, run):
    cyd, dee = Account(network, "cyd"), Account(network, "dee")
    liked, doomed, theirs = cyd.post("Liked"), cyd.post("Doomed"), dee.post("Theirs")
    repost = cyd.write("feed.repost", subject=theirs)
    cyd.write("feed.repost", subject=liked)
    run("connect", f"https://bsky.app/profile/{cyd.handle}")

    dee.write("feed.like", subject=liked), cyd.delete(doomed), cyd.delete(repost)
    cyd.call("identity.updateHandle", {"handle": "countess.test"})
    assert "bluesky:countess.test: 0 added, 1 updated, 2 removed" in run("sync")
    assert [(post["text"], post.get("likes")) for post in map(json.loads, run("export").splitlines())] == [
        ("Liked", 1),
        ("Liked", None),
    ]
    cyd.write("feed.repost", subject=theirs)
    assert "1 added" in run("sync")


def test_a_long_history_comes_without_the_posts_that_were_copied_in(network, run):
    eve = Account(network, "eve")
    for number in range(105):
        eve.post(f"Day {number} in the garden", days_ago(110 - number))
    network.catch_up("tell true times")
    for number in range(3):
        eve.post(f"An old tweet, number {number}", days_ago(50.5 + 900 * number))
    eve.post("Sent from a train, hours late", days_ago(0.9))

    report = run("connect", eve.handle)
    assert "106 added" in report
    assert "Left out (backdated, as when copied in from another network): 3." in report
    assert {text.split()[0] for text in exported(run)} == {"Day", "Sent"}
    assert "0 added, 0 updated, 0 removed" in run("sync", "--full")


def test_an_account_that_is_away_is_told_why_and_loses_nothing(network, run):
    fay = Account(network, "fay")
    fay.post("Back soon")
    run("connect", fay.handle)
    fay.call("server.deactivateAccount", {})
    assert "is deactivated" in run("sync", fails=True)
    assert "is deactivated" in run("connect", fay.handle, fails=True)
    fay.call("server.activateAccount")
    assert "0 removed" in run("sync", "--full")
    fay.be_suspended()
    assert "suspended" in run("sync", fails=True)
    assert list(exported(run)) == ["Back soon"]


def test_a_deactivated_account_is_told_from_a_misspelt_one(network, run):
    gus = Account(network, "gus")
    network.catch_up()
    gus.call("server.deactivateAccount", {})
    assert "is deactivated" in run("connect", "gus.test", fails=True)
    assert "Check the spelling" in run("connect", "guss.test", fails=True)


def test_an_account_that_hides_from_the_signed_out_is_not_read(network, run):
    hal, ivy = Account(network, "hal"), Account(network, "ivy")
    ivy.write("feed.repost", subject=hal.post("For members"))
    profile = hal.hide_from_the_signed_out()
    assert "logged-out users" in run("connect", hal.handle, fails=True)
    run("connect", ivy.handle)
    assert list(exported(run)) == [""]
    hal.delete(profile)
    assert "1 added" in run("connect", hal.handle)
