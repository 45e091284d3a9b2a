"""X's posts: the v1.1 shape, which archives share, and the v2 shape."""

import re
from collections.abc import Iterator
from typing import Any

from draftcast.history.findings import EDITED, PRIVATE, Account, Finding, LeftOut, Withdrawn
from draftcast.history.handles import parse_author
from draftcast.history.native import parse_post
from draftcast.history.questions import AuthorNeededError
from draftcast.posts import Author
from draftcast.text.escapes import unescape

Json = dict[str, Any]

_ID = re.compile(r"[\w-]{1,40}")
_WRAPPED = re.compile(r"https?://t\.co/[A-Za-z0-9]+")
_STATUS = re.compile(r"https?://(?:\w+\.)?(?:twitter|x)\.com/(?:\w+|i/web)/status(?:es)?/(\d+)(/(?:photo|video)/\d)?")


def from_v1(
    tweet: Json, author: Author | None, account_id: str | None = None, counted_at: object = None
) -> Iterator[Finding]:
    """An archive's rows name no user, so the caller does."""
    user = tweet.get("user") or {}
    if user.get("protected"):
        yield LeftOut(PRIVATE)
        return
    author, account_id = _author(user.get("screen_name"), author), user.get("id_str") or account_id
    if account_id:
        yield Account(author, _number(account_id))
    post_id = tweet.get("id_str") or tweet.get("id")
    edits = tweet.get("edit_info") or {}
    edits = edits.get("initial") or (edits.get("edit") or {}).get("editControlInitial") or {}
    yield from _earlier_versions(author, post_id, edits.get("editTweetIds"))

    full = tweet.get("extended_tweet") or tweet
    entities = full.get("entities") or {}
    media = (full.get("extended_entities") or {}).get("media") or entities.get("media") or []
    text = full["full_text"] if "full_text" in full else full["text"]
    parent_name, parent_id = tweet.get("in_reply_to_screen_name") or "", tweet.get("in_reply_to_user_id_str")
    is_reply = bool(parent_id or parent_name or tweet.get("in_reply_to_status_id_str"))
    to_self = parent_id == account_id if parent_id and account_id else parent_name.lower() == author.handle
    record = {
        "id": post_id,
        "created_at": tweet["created_at"],
        "is_reply": is_reply,
        "continues_thread": is_reply and to_self,
        "is_repost": bool(tweet.get("retweeted_status")) or text.startswith("RT @"),
        "reposts": tweet.get("retweet_count"),
        "likes": tweet.get("favorite_count"),
        "replies": tweet.get("reply_count"),
        "quotes": tweet.get("quote_count"),
        "followers": user.get("followers_count"),
        "following": user.get("friends_count"),
        # A stream delivers each post as it is made, before anyone could respond.
        "counted_at": tweet["created_at"] if "timestamp_ms" in tweet else counted_at,
        **_typed(text, str(post_id), entities.get("urls"), {item.get("url") for item in media}),
    }
    record["is_quote"] = tweet.get("is_quote_status", record["is_quote"])
    if full.get("truncated"):  # the cut took the attachments with it
        record["has_media"] = record["has_media"] or None
    yield parse_post(record, author)


def from_v2_page(page: Json, author: Author | None) -> Iterator[Finding]:
    """One answer of the API, or one message of its stream."""
    users = {user["id"]: user for user in (page.get("includes") or {}).get("users") or ()}
    data = page.get("data") or []
    shared: Json = {name: page[name] for name in ("__twarc", "matching_rules") if name in page}
    for tweet in data if isinstance(data, list) else [data]:
        yield from from_v2({"author": users.get(tweet.get("author_id")), **shared, **tweet}, author)


def from_v2(tweet: Json, author: Author | None) -> Iterator[Finding]:
    user = tweet.get("author") or {}
    if user.get("protected"):
        yield LeftOut(PRIVATE)
        return
    author, account_id = _author(user.get("username"), author), tweet.get("author_id")
    if account_id:
        yield Account(author, _number(account_id))
    versions = _either_spelling(tweet, "edit_history_tweet_ids")
    yield from _earlier_versions(author, tweet["id"], versions)

    full = _either_spelling(tweet, "note_tweet") or tweet
    links = [link for part in (tweet, full) for link in (part.get("entities") or {}).get("urls") or ()]
    typed = _typed(full["text"], str(tweet["id"]), links, {link.get("url") for link in links if "media_key" in link})
    references = {each["type"] for each in _either_spelling(tweet, "referenced_tweets") or ()}
    parent_id, audience = tweet.get("in_reply_to_user_id"), user.get("public_metrics") or {}
    is_repost = not references.isdisjoint(("retweeted", "reposted")) or tweet["text"].startswith("RT @")
    is_reply = "replied_to" in references or bool(parent_id)
    to_self = parent_id == account_id if parent_id and account_id else None
    if "conversation_id" in tweet and not (references or is_reply or is_repost):  # references were not asked for
        is_reply = tweet["conversation_id"] not in (tweet["id"], *(versions or ()))
        to_self = not tweet["text"].startswith("@")
        references = {"quoted"} if typed["is_quote"] else set()
    counts = (tweet.get("non_public_metrics") or {}) | (tweet.get("public_metrics") or {})
    counted_at = (tweet.get("__twarc") or {}).get("retrieved_at")
    record = {
        **typed,
        "id": tweet["id"],
        "created_at": tweet["created_at"],
        "has_media": typed["has_media"] or bool((tweet.get("attachments") or {}).get("media_keys")),
        "is_reply": is_reply,
        "continues_thread": is_reply and to_self,
        "is_repost": is_repost,
        "is_quote": "quoted" in references,
        "reposts": _either_spelling(counts, "retweet_count"),
        "replies": counts.get("reply_count"),
        "likes": counts.get("like_count"),
        "quotes": counts.get("quote_count"),
        "views": counts.get("impression_count") or None,  # 0 on posts older than view counting
        "clicks": counts.get("url_link_clicks"),
        "followers": audience.get("followers_count"),
        "following": audience.get("following_count"),
        "counted_at": tweet["created_at"] if "matching_rules" in tweet else counted_at,
    }
    yield parse_post(record, author)


def _either_spelling(fields: Json, name: str) -> Any:
    """Version 2 is changing "tweet" to "post" in its names."""
    return fields.get(name, fields.get(name.replace("tweet", "post")))


def _author(username: str | None, given: Author | None) -> Author:
    if username:
        return parse_author(f"x:{username}")
    if given is None or given.network != "x":
        raise AuthorNeededError("These posts do not say whose they are. Name the X account, or add its account.js.")
    return given


def _earlier_versions(author: Author, post_id: object, versions: list[str] | None) -> list[Withdrawn]:
    """Versions are listed oldest first."""
    if not versions or versions[0] == post_id:
        return []
    ids = list(map(_number, versions))
    earlier = ids[: ids.index(str(post_id))] if str(post_id) in ids else []
    return [Withdrawn(author, version, EDITED) for version in earlier]


def _number(value: object) -> str:
    if not _ID.fullmatch(text := str(value)):
        raise ValueError("not an id")
    return text


def _typed(text: str, post_id: str, links: list[Json] | None, media: set[str | None]) -> Json:
    """Expand each `t.co` link, and drop those that X added: for media, the quoted post, or the rest of a cut text."""
    targets = {link.get("url"): link.get("expanded_url") for link in links or ()}
    statuses = {target: status for target in targets.values() if target and (status := _STATUS.match(target))}
    quotes = [status for status in statuses.values() if status[1] != post_id and not status[2]]
    found = {"has_media": bool(media), "is_quote": bool(quotes)}
    text, urls = unescape(text), []
    end = len(text.rstrip())
    while media and (last := text.rfind("http", 0, end)) >= 0 and text[last:end] in media:
        end = len(text[:last].rstrip())

    def expand(wrapped: re.Match[str]) -> str:
        target = targets.get(wrapped[0]) or wrapped[0]
        status = statuses.get(target)
        if wrapped[0] in media or (status and status[1] == post_id):
            found["has_media"] |= bool(status and status[2])
            return ""
        if status in quotes and wrapped.end() == end:
            return ""
        urls.append(target)
        return target

    text = _WRAPPED.sub(expand, text[:end]).strip()
    urls += [target or url for url, target in targets.items() if url and not _WRAPPED.match(url)]  # before t.co
    return {"text": text, "urls": urls, **found}
