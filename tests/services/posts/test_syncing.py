"""Live accounts, against stand-ins on loopback. tests/bluesky/ has Bluesky's own servers."""

from datetime import timedelta
from email.utils import format_datetime

import pytest
from tests.history.connected import Live
from tests.history.exports import (
    ACTOR,
    DID,
    START,
    activity,
    bring,
    day,
    feed_item,
    outbox,
    stored,
    tweet,
    tweets_js,
    v2_post,
    x_id,
)
from tests.history.stand_ins import HANG, HANG_UP, Answer, Bluesky, Mastodon, X
from tests.support.clients import client_for

from draftcast.errors import DraftcastError, InvalidInputError, NotFoundError, UnavailableError
from draftcast.history.fetching import RefusedAddressError
from draftcast.history.handles import parse_author
from draftcast.history.live.api import TokenError
from draftcast.history.live.costs import CostError
from draftcast.services.posts.connecting import connect
from draftcast.services.posts.importing import export_lines
from draftcast.store.database import now

every_network = pytest.mark.parametrize("live", [Bluesky, Mastodon, X], indirect=True)
on_bluesky, on_mastodon, on_x = (pytest.mark.parametrize("live", [n], indirect=True) for n in (Bluesky, Mastodon, X))


@pytest.fixture
def live(request, serve, make_app):
    return Live(serve(request.param()), make_app)


@every_network
def test_a_first_sync_pages_through_the_history(live):
    ids = live.fill(45)
    assert live.connect().sync().added == 45
    assert [(post.id, post.likes, post.followers, post.settled) for post in live.posts] == [
        (i, 3, 500, True) for i in ids
    ]
    assert (live.status.unfinished, live.status.audience[0].followers) == (False, 500)
    assert live.status.due_at > now() + timedelta(hours=5)


@every_network
def test_a_later_sync_reads_only_what_may_have_changed(live):
    live.fill(45)
    site, yesterday = live.site, now() - timedelta(days=1)
    doomed, young = site.publish(yesterday - timedelta(hours=1)), site.publish(yesterday, "Long before an edit")
    live.connect().sync()
    site.delete(doomed), site.delete(young), site.requests.clear()
    site.publish(yesterday, "Edited", likes=30)
    new, site.followers = site.publish(now() - timedelta(minutes=1)), 510
    report = live.sync()
    assert (report.added, report.updated, report.removed) == (1, 1, 1)
    assert [(p.id, p.likes, p.followers, p.settled) for p in live.posts[-2:]] == [(young, 30, 500, 0), (new, 3, 510, 0)]
    assert (live.posts[-2].text, live.author.followers) == ("Edited", 510)
    assert len(site.requests) == 3  # the profile, one page, and the question about the missing post


@on_bluesky
def test_counts_settle_even_if_they_have_not_moved(live, monkeypatch):
    live.site.publish(now() - timedelta(hours=1))
    live.connect().sync()
    monkeypatch.setattr("draftcast.services.posts.syncing.now", lambda: now() + timedelta(days=3))
    assert (live.sync().updated, live.posts[0].settled) == (1, True)


@every_network
def test_only_the_networks_own_word_removes_a_post(live):
    ids = live.fill(30)
    live.connect().sync()
    own_id = {"author": live.site.name, "id": "row-7", "created_at": day(3).isoformat(), "text": "Typed in", "likes": 1}
    exported = "".join(export_lines(live.app))
    bring(live.app, [own_id])
    live.site.unlisted.append(live.site.posts.pop(5))  # the feed skips it, but it stands
    live.site.delete(ids[2])
    assert live.sync(full=True).removed == 1
    assert {post.id for post in live.posts} == {*ids, "row-7"} - {ids[2]}
    assert bring(live.app, exported).left_out == {"since deleted or made private": 1}


@on_bluesky
def test_old_deletions_are_found_weekly(live):
    ids = live.fill(45)
    live.connect().sync()
    live.site.delete(ids[0])
    assert live.sync().removed == 0
    live.set(swept_at=now() - timedelta(days=8))
    assert live.sync().removed == 1


@on_x
def test_x_is_never_asked_for_more_than_the_user_agreed_to(live):
    with pytest.raises(CostError, match=r"\$0\.005 for each post.*at most \$16\.00\. "):
        connect(live.app, parse_author("x:ada"), token=X.token)
    assert live.site.requests == []
    bring(live.app, tweets_js(tweet(day(-900))), author="x:ada")  # beyond the API's reach
    live.fill(3)
    live.connect().sync()
    live.set(swept_at=now() - timedelta(days=80))
    live.sync()
    assert len(live.posts) == 4
    assert [request.path for request in live.site.requests[1:]] == ["/2/users/77", "/2/users/77/tweets"] * 2
    assert "start_time" in live.site.requests[-1].query


@on_mastodon
def test_private_posts_are_not_stored_and_posts_made_private_go(live):
    live.fill(3)
    live.site.token = "mastodon-secret"
    live.site.posts[0]["visibility"] = "direct"
    assert live.connect().sync().left_out == {"direct or followers-only": 1}
    live.site.posts[1]["visibility"] = "private"
    assert (live.sync(full=True).removed, len(live.posts)) == (1, 1)


@on_mastodon
def test_a_proxys_404_is_no_proof_of_deletion(live):
    (post_id,) = live.fill(1)
    live.connect().sync()
    live.site.delete(post_id)
    live.site.faults[f"/api/v1/statuses/{post_id}"] = Answer(404, b"<html>")
    with pytest.raises(UnavailableError):
        live.sync(full=True)
    assert len(live.posts) == 1


@pytest.mark.parametrize("live", [Bluesky, X], indirect=True)
def test_a_renamed_account_keeps_its_history(live):
    live.fill(3)
    author_id = live.connect().author.id
    live.site.handle = live.site.handle.lower().replace("ada", "countess")
    assert "keeps its history" in live.sync().notes[0]
    assert (live.author.id, [str(post.author) for post in live.posts]) == (author_id, [live.site.name] * 3)


def throttled(site, seconds, status=429):
    """By a server whose clock is years behind ours."""
    until = START + timedelta(seconds=seconds)
    prefix = {Bluesky: "RateLimit", Mastodon: "X-RateLimit", X: "x-rate-limit"}[type(site)]
    reset = until.isoformat() if isinstance(site, Mastodon) else int(until.timestamp())
    headers = {f"{prefix}-Reset": reset, f"{prefix}-Remaining": 0, "Date": format_datetime(START, usegmt=True)}
    return Answer(status, {"feed": [], "cursor": "0"}, headers)


@every_network
def test_a_short_rate_limit_is_sat_out_and_a_long_one_resumed(live):
    live.fill(65)
    live.connect().site.fail(throttled(live.site, 30), None, throttled(live.site, 900), after=2)
    report = live.sync()
    assert (live.sleeps, report.added, live.status.unfinished, live.status.problem) == ([31], 40, True, None)
    assert abs(live.status.due_at - now() - timedelta(seconds=900)) < timedelta(minutes=2)
    live.site.requests.clear(), live.site.faults.clear()
    assert (live.sync().added, len(live.posts)) == (25, 65)
    assert {"cursor", "max_id", "pagination_token"} & live.site.requests[1].query.keys()


@on_bluesky
def test_the_last_request_allowed_is_followed_by_a_wait_and_an_empty_page_is_not_the_end(live):
    live.fill(3)
    live.connect().site.fail(throttled(live.site, 10, status=200), Answer(503, headers={"Retry-After": 7}), after=1)
    assert (live.sync().added, live.sleeps) == (3, [11, 8])


@every_network
def test_passing_faults_are_retried(live):
    live.fill(25)
    live.connect().site.fail(Answer(502, b"Bad gateway"), HANG_UP, after=2)
    assert (live.sync().added, live.sleeps) == (25, [1, 4])


@every_network
def test_a_timeout_midway_keeps_whole_pages_and_resumes(live):
    live.fill(45)
    live.connect().site.fail(Answer(500), Answer(500), Answer(500), Answer(500), after=2)
    with pytest.raises(UnavailableError, match="HTTP 500"):
        live.sync()
    assert (len(live.posts), live.status.synced_at, "HTTP 500" in live.status.problem) == (20, None, True)
    live.site.faults[live.site.requests[-1].path] = HANG
    with pytest.raises(UnavailableError, match="did not answer"):
        live.sync(answer_seconds=0.2)
    assert live.sleeps == [1, 4, 15]  # from the failures before: silence is not tried again at once
    live.site.faults.clear()
    assert (live.sync().added, live.status.problem) == (25, None)


@every_network
@pytest.mark.parametrize("body", [b"<html>", {"errors": [{}]}, None])
def test_an_answer_of_another_shape_removes_nothing(live, body):
    live.fill(2)
    live.connect().sync()
    live.site.fail(Answer(200, body), after=1)
    with pytest.raises(UnavailableError):
        live.sync(full=True)
    assert len(live.posts) == 2


@on_bluesky
def test_an_odd_post_or_endless_pages_do_not_hold_an_account_up(live):
    live.fill(2)
    live.site.posts[0]["post"]["record"] = None
    live.connect().site.fail(*[Answer(200, {"feed": [], "cursor": "again"})] * 2, after=1)
    with pytest.raises(UnavailableError, match="never end"):
        live.sync()
    report = live.sync()
    assert (report.added, report.left_out) == (1, {"not readable": 1})


@every_network
def test_an_unknown_account_is_not_added(live):
    with pytest.raises(NotFoundError, match="no active"):
        live.connect(live.site.name.replace("ada", "nobody"))


@on_bluesky
@pytest.mark.parametrize(
    ("answer", "step"),
    [
        (Answer(400, {"error": "AccountDeactivated"}), "is deactivated. Sign in to Bluesky"),
        (Answer(400, {"error": "AccountTakedown"}), "has suspended"),
        (Answer(400, {"error": "InvalidRequest"}), "no longer has the account"),
        (Answer(200, {"labels": [{"val": "!no-unauthenticated"}]}), "turn off “Discourage apps"),
        (Answer(403, b"<html>"), "No token would help"),
    ],
)
def test_an_account_that_bluesky_withholds_says_why_on_its_pages(live, answer, step):
    live.fill(2)
    live.connect().sync()
    live.site.fail(answer)
    with pytest.raises(DraftcastError, match=step) as failure:
        live.sync()
    assert (len(live.posts), live.sleeps, failure.value.code != "token_needed") == (2, [], True)
    client = client_for(live.app, admin=True)

    def shown():
        pages = [client.get(f"/accounts/{live.site.name}{page}").text for page in ("", "/posts", "/model")]
        return [step in text for text in (*pages, client.get("/api/v1/me").json["authors"][0]["fetch_problem"] or "")]

    assert shown() == [True] * 4
    live.sync()
    assert shown() == [False] * 4


@every_network
@pytest.mark.parametrize("connected", [False, True])
def test_a_firewalls_refusal_asks_for_no_token(live, connected):
    if connected:
        live.connect()
    live.site.fail(*[Answer(403, b"<html>Blocked")] * 2, after=connected)
    with pytest.raises(UnavailableError, match="No token would help"):
        live.sync() if connected else live.connect()


def repost(at, **author):
    item = feed_item(day(-30), "Someone else's")
    item["post"] |= {"uri": "at://did:plc:bo/app.bsky.feed.post/3kbo", "author": {"did": "did:plc:bo", **author}}
    return item | {"reason": {"by": {"did": DID, "handle": Bluesky.handle}, "indexedAt": at.isoformat()}}


@on_bluesky
def test_an_undone_repost_goes_and_may_come_back(live):
    live.fill(1)
    own = {"author": live.site.name, "id": "at://own", "created_at": day(1).isoformat(), "text": "Mine", "likes": 1}
    bring(live.app, [own])
    live.site.posts.insert(0, repost(day(2)))
    live.connect().sync()
    del live.site.posts[0]
    assert (live.sync(full=True).removed, [post.is_repost for post in live.posts]) == (1, [False, None])
    live.site.posts.insert(0, repost(day(3), labels=[{"val": "!no-unauthenticated"}]))
    assert (live.sync(full=True).added, live.posts[-1].text) == (1, "")


@on_bluesky
def test_backdated_posts_are_not_kept_even_if_stored_before(live):
    ids = live.fill(3)
    live.connect().sync()
    for item, late in zip(live.site.posts, (day(3), day(2) + timedelta(seconds=1), day(400)), strict=True):
        item["post"]["indexedAt"] = late.isoformat()
    report = live.sync(full=True)
    assert (report.removed, sum(report.left_out.values()), [post.id for post in live.posts]) == (2, 2, ids[2:])
    assert sum(bring(live.app, {"feed": live.site.posts}).left_out.values()) == 2


@every_network
def test_quotes_are_kept_but_enter_no_goal(live, make_app, tmp_path):
    live.fill(1)
    post = live.site.posts[0]
    post.get("post", post.get("public_metrics", post)).update(quoteCount=7, quotes_count=7, quote_count=7)
    live.connect().sync()
    elsewhere = make_app(home=tmp_path / "elsewhere")
    bring(elsewhere, "".join(export_lines(live.app)))
    assert [(post.quotes, post.engagement, post.responses) for post in stored(elsewhere)] == [(7, 4, 1)]


@pytest.mark.parametrize("header", ["Quotes", "quoteCount", "public_metrics.quote_count"])
def test_a_table_keeps_its_quotes_too(app, header):
    bring(app, f"Date,Text,Likes,{header}\n2024-03-20 09:30,Peas,4,2\n", author="x:ada")
    assert [(post.quotes, post.is_quote) for post in stored(app)] == [(2, None)]


@on_x
@pytest.mark.parametrize("older", [Answer(400), Answer(200, {"data": [{"id": "1", "text": "Bare"}], "meta": {}})])
def test_x_is_asked_in_its_newer_spelling_where_the_older_fails(live, older):
    def post(number, text, **fields):
        own = x_id(day(number))
        counts = {"public_metrics": {"repost_count": 6}, "conversation_id": own, "edit_history_post_ids": [own]}
        return {
            name: value for name, value in v2_post(day(number), text, **counts | fields).items() if name != "author_id"
        }

    quoted = {"urls": [{"url": "https://t.co/q", "expanded_url": "https://x.com/bo/status/1234567"}]}
    first = x_id(day(0))
    live.site.page_size, live.site.posts = (
        4,
        [
            post(6, "Quoting https://t.co/q", entities=quoted),
            post(5, "RT @bo: Beans", conversation_id="1234567"),
            post(4, "@bo Yes", conversation_id="1234567"),
            post(3, "And more", conversation_id=first),
            post(2, "Cut…", note_post={"text": "Whole, and long"}),
            post(1, "Edited", conversation_id=first, edit_history_post_ids=[first, x_id(day(1))]),
            post(0, "Edietd"),
        ],
    )
    live.connect().site.fail(older, after=1)
    live.sync()
    assert [(post.text, post.kind, post.is_quote, post.reposts) for post in live.posts] == [
        ("Edited", "original", False, 6),
        ("Whole, and long", "original", False, 6),
        ("And more", "thread", False, 6),
        ("@bo Yes", "reply", False, 6),
        ("RT @bo: Beans", "original", False, None),
        ("Quoting", "original", True, 6),
    ]
    asked = [{"tweet.fields", "post.fields", "expansions"} & request.query.keys() for request in live.site.requests[2:]]
    assert asked == [{"tweet.fields"}, {"post.fields"}, {"post.fields"}]


@on_x
def test_a_protected_account_is_not_fetched(live):
    live.site.protected = True
    with pytest.raises(InvalidInputError, match="protected"):
        live.connect()


@on_mastodon
def test_a_closed_server_asks_for_a_token_and_a_wrong_one_is_not_repeated(live):
    live.site.token = "right"
    with pytest.raises(TokenError, match="without a token"):
        connect(live.app, parse_author(live.site.name))
    with pytest.raises(TokenError, match="refused the token") as refusal:
        connect(live.app, parse_author(live.site.name), token="wrong-secret")
    assert "wrong-secret" not in str(refusal.value)


def test_a_server_that_runs_under_another_name_is_found(serve, make_app):
    site, front = serve(Mastodon()), serve()
    site.publish(START)
    front.faults["/.well-known/webfinger"] = Answer(200, {"links": [{"rel": "self", "href": ACTOR}]})
    live = Live(site, make_app, more_servers=[f"front.example={front.url}"])
    site.name = "mastodon:ada@front.example"
    live.connect().sync()
    bring(live.app, outbox(activity(), activity(day(1))))
    assert [str(post.author) for post in live.posts] == [site.name] * 2


def tokens_sent(site):
    return {request.headers["Authorization"] for request in site.requests} - {None}


@pytest.mark.parametrize("pointer", ["webfinger", "redirect"])
def test_a_token_goes_to_the_server_and_not_to_the_accounts_domain(serve, make_app, pointer):
    site, front = serve(Mastodon()), serve()
    site.publish(START)
    site.token, site.name = "secret", "mastodon:ada@front.example"
    if pointer == "webfinger":
        front.faults["/.well-known/webfinger"] = Answer(200, {"links": [{"rel": "self", "href": ACTOR}]})
    else:
        lookup = "/api/v1/accounts/lookup"
        front.faults[lookup] = Answer(302, {}, {"Location": f"{site.url}{lookup}?acct=ada"})
    assert Live(site, make_app, more_servers=[f"front.example={front.url}"]).connect().sync().added == 1
    assert (tokens_sent(front), tokens_sent(site)) == (set(), {"Bearer secret"})


@pytest.mark.parametrize("status", [200, 401, 404])
def test_a_web_site_that_is_no_mastodon_server_gets_no_token(serve, make_app, status):
    site = serve(Mastodon())
    site.token, site.answer = "secret", lambda request: Answer(status, b"<html>Ada's garden</html>")
    with pytest.raises(NotFoundError):
        Live(site, make_app).connect()
    assert tokens_sent(site) == set()


def test_a_stored_token_does_not_follow_a_domain_to_another_server(serve, make_app):
    site, front, other = serve(Mastodon()), serve(), serve(Mastodon())
    site.token, other.token, site.name = "secret", "another", "mastodon:ada@front.example"
    links = [{"rel": "self", "href": ACTOR}]
    front.faults["/.well-known/webfinger"] = Answer(200, {"links": links})
    live = Live(site, make_app, more_servers=[f"front.example={front.url}", f"other.example={other.url}"]).connect()
    links[0]["href"] = "https://other.example/users/ada"
    with pytest.raises(InvalidInputError, match="no longer leads"):
        live.sync()
    assert tokens_sent(other) == set()


def test_a_mastodon_host_must_be_public(app, network):
    network[0]["inside.example"] = "10.9.8.7"
    with pytest.raises(RefusedAddressError):
        connect(app, parse_author("ada@inside.example"))


@on_bluesky
def test_syncing_works_on_postgresql(live, make_app, postgres_url):
    live = Live(live.site, make_app, database_url=postgres_url)
    ids = live.fill(25)
    live.connect().sync()
    live.site.delete(ids[0])
    assert (live.sync(full=True).removed, len(live.posts)) == (1, 24)
