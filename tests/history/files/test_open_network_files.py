"""Mastodon's and Bluesky's files."""

import json

import pytest
from tests.history.exports import (
    ACTOR,
    PUBLIC,
    START,
    activity,
    bring,
    day,
    feed_item,
    outbox,
    status,
    stored,
    write_zip,
)

from draftcast.errors import InvalidInputError
from draftcast.services.posts.importing import import_files

FOLLOWERS = f"{ACTOR}/followers"


def test_a_mastodon_archive_keeps_only_public_and_unlisted_posts(app, tmp_path):
    items = [
        activity(day(0), "Public"),
        activity(day(1), "Unlisted", to=[FOLLOWERS], cc=[PUBLIC]),
        activity(day(2), "Followers", to=[FOLLOWERS]),
        activity(day(3), "Direct", to=["https://other.example/users/bob"]),
    ]
    path = write_zip(tmp_path / "a.zip", {"outbox.json": outbox(*items), "likes.json": "{", "actor.json": "{"})
    assert import_files(app, [path]).left_out == {"direct or followers-only": 2}
    found = [(str(post.author), post.text, post.likes, post.reposts, post.replies) for post in stored(app)]
    assert found == [("mastodon:ada@social.example", text, 4, 2, None) for text in ("Public", "Unlisted")]


def test_a_boost_waits_for_a_post_that_names_the_author(app):
    actor = "https://social.example/ap/users/42"
    boost = activity(day(0)) | {
        "type": "Announce",
        "actor": actor,
        "published": "2024-01-01",
        "object": "https://a.b/1",
    }
    bring(app, outbox(boost, activity(day(1)) | {"actor": actor}))
    assert [(post.author.handle, post.is_repost) for post in stored(app)] == [("ada@social.example", b) for b in (1, 0)]


def test_a_repeated_key_is_no_fault(app):
    bring(app, '{"@context": "a", "@context": ["b"],' + json.dumps(outbox(activity()))[1:])
    assert len(stored(app)) == 1


def test_an_outbox_with_nulls_and_no_other_files_is_read(app, tmp_path):
    item = activity(conversation=None, attachment=None, summary=None, inReplyTo=None, tag=None)
    import_files(app, [write_zip(tmp_path / "a.zip", {"outbox.json": outbox(item)})])
    assert [(post.has_media, post.is_reply) for post in stored(app)] == [(False, False)]


def test_an_outbox_too_long_to_hold_is_streamed(app, monkeypatch):
    monkeypatch.setattr("draftcast.history.files.json_values._CHUNK", 500)
    monkeypatch.setattr("draftcast.history.files.json_values.MAX_VALUE_CHARACTERS", 2000)
    bring(app, outbox(*(activity(day(n)) for n in range(30))))
    assert len(stored(app)) == 30


def test_an_archive_without_counts_points_to_the_live_account(app):
    with pytest.raises(InvalidInputError, match=r"before Mastodon 4\.3 .* Connect the account"):
        bring(app, outbox(activity(likes=None, shares=None)))
    assert stored(app) == []


def test_a_status_is_stored_as_typed(app):
    content = (
        '<p class="quote-inline">RE: <a href="https://a.example/1">https://a.example/1</a></p>'
        '<p><a href="https://other.example/@bob" class="u-url mention">@<span>bob</span></a> '
        '<a href="https://social.example/@cy" class="u-url mention">@<span>cy</span></a> 1 &lt; 2<br />'
        '<a href="https://social.example/tags/peas" class="mention hashtag">#<span>Peas</span></a></p>'
        '<p><a href="https://seeds.example/?a=1&amp;b"><span class="invisible">https://</span>'
        '<span class="ellipsis">seeds.example/</span><span class="invisible">?a=1&amp;b</span></a></p>'
    )
    bring(app, [status(content=content, quote={"state": "accepted"}, in_reply_to_id="1", in_reply_to_account_id="42")])
    (post,) = stored(app)
    assert post.text == "@bob@other.example @cy 1 < 2\n#Peas\n\nhttps://seeds.example/?a=1&b"
    assert (post.urls, post.is_quote, post.kind) == (("https://seeds.example/?a=1&b",), True, "thread")


def test_statuses_and_an_archive_give_one_post(app):
    bring(app, outbox(activity()))
    bring(app, [status(likes=9, id="1"), status(day(1), visibility="private")])  # as another server numbers it
    assert [(post.likes, post.replies) for post in stored(app)] == [(9, 0)]


def test_a_bluesky_repost_belongs_to_the_reposter_and_a_pin_is_no_repost(app):
    by = {"did": "did:plc:bob", "handle": "bob.example"}
    repost = feed_item(day(0)) | {"reason": {"$type": "#reasonRepost", "by": by, "indexedAt": day(5).isoformat()}}
    bring(app, {"feed": [repost, feed_item(day(1)) | {"reason": {"$type": "#reasonPin"}}], "cursor": "c"})
    found = [(post.author.handle, post.created_at, post.is_repost, post.likes) for post in stored(app)]
    assert found == [("ada.bsky.social", day(1), False, 3), ("bob.example", day(5), True, None)]


def test_a_shortened_bluesky_link_is_written_out(app):
    def facet(start, end, uri):
        return {"index": {"byteStart": start, "byteEnd": end}, "features": [{"uri": uri}]}

    facets = [facet(5, 25, "https://seeds.example/peas-and-beans"), facet(26, 30, "https://b.example")]
    embed = {"$type": "app.bsky.embed.recordWithMedia", "media": {"$type": "app.bsky.embed.gallery"}}
    bring(app, [feed_item(text="🌱 seeds.example/pea... here", facets=facets, embed=embed)])
    (post,) = stored(app)
    assert (post.text, len(post.urls)) == ("🌱 https://seeds.example/peas-and-beans here", 2)
    assert (post.has_media, post.is_quote) == (True, True)


def test_a_clients_wrong_clock_and_absent_counts_mislead_nobody(app):
    item = feed_item(createdAt="2099-01-01T00:00:00Z")
    del item["post"]["replyCount"]
    bring(app, [item])
    assert [(post.created_at, post.replies) for post in stored(app)] == [(START, None)]
