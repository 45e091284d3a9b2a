"""X's API v2, which needs the user's own token and charges for every post read."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any
from urllib.parse import quote

from draftcast.errors import InvalidInputError, NotFoundError, UnavailableError
from draftcast.history.findings import Account
from draftcast.history.handles import is_post_id, parse_author
from draftcast.history.live.api import Api, Page, Profile, readable
from draftcast.history.networks.x import from_v2
from draftcast.history.values import parse_count
from draftcast.posts import Author

PAGE = 100  # also the most ids in one lookup
# X's API is changing "tweet" to "post". The older spelling comes first, since only it tells what a post refers to
# without an expansion, whose posts would be charged for. In the newer, the conversation's id tells a reply.
_SHARED = "attachments,created_at,entities,public_metrics"
_SPELLINGS = (
    {"tweet.fields": f"{_SHARED},author_id,edit_history_tweet_ids,in_reply_to_user_id,note_tweet,referenced_tweets"},
    {"post.fields": f"{_SHARED},conversation_id,note_post"},
)


class X:
    is_free = False

    def __init__(self, api: Api, address: str) -> None:
        self._api, self._root = api, f"{address.rstrip('/')}/2"
        self._spelling = _SPELLINGS[0]

    def profile(self, author: Author, account_id: str | None) -> Profile:
        path = quote(account_id, safe="") if account_id else f"by/username/{quote(author.handle, safe='')}"
        query = {"user.fields": "protected,public_metrics"}
        self._user = self._api.get(f"{self._root}/users/{path}", query, allow=[400, 404]).json().get("data")
        if not self._user:  # X reports a missing or suspended user with a 200
            raise NotFoundError(f"X has no active account {author.handle}. Check the spelling.")
        if self._user.get("protected"):
            raise InvalidInputError(f"{author} is protected, so its posts are for followers only and are not fetched.")
        account = Account(parse_author(f"x:{self._user['username']}"), str(int(self._user["id"])))
        metrics = self._user.get("public_metrics") or {}
        followers, following = (parse_count(metrics.get(f"{what}_count")) for what in ("followers", "following"))
        posts = parse_count(metrics.get("post_count", metrics.get("tweet_count")))
        return Profile(account, followers, following, posts)

    def page(self, author: Author, cursor: str | None, since: datetime | None) -> Page:
        """Replies are not excluded, which would cut the reach from 3,200 posts to 800. No expansion is paid for."""
        start = since and f"{since:%Y-%m-%dT%H:%M:%SZ}"
        found = self._listing({"max_results": PAGE, "start_time": start, "pagination_token": cursor})
        if "meta" not in found:
            raise UnavailableError(f"X would not list the posts of {author}. Try again later.")
        user = {"author": {"public_metrics": self._user.get("public_metrics")}}
        findings = [finding for post in found.get("data", ()) for finding in readable(from_v2(post | user, author))]
        return Page(findings, found["meta"].get("next_token"))

    def _listing(self, query: dict[str, Any]) -> Any:
        """In the newer spelling from the moment that the older is refused, or ignored."""
        address = f"{self._root}/users/{self._user['id']}/tweets"
        if self._spelling is _SPELLINGS[0]:
            answer = self._api.get(address, query | self._spelling, allow=[400])
            if answer.status == 200:
                posts = (found := answer.json()).get("data", ())
                if not posts or any("created_at" in post for post in posts):
                    return found
            self._spelling = _SPELLINGS[1]
        return self._api.get(address, query | self._spelling).json()

    def gone(self, post_ids: Sequence[str], repost_ids: Sequence[str]) -> Iterator[str]:
        ids = [post_id for post_id in (*post_ids, *repost_ids) if is_post_id("x", post_id)]
        for start in range(0, len(ids), PAGE):
            asked = ids[start : start + PAGE]
            errors = self._api.get(f"{self._root}/tweets", {"ids": ",".join(asked)}).json().get("errors", ())
            absent = (error for error in errors if error.get("type", "").endswith("/resource-not-found"))
            yield from {error.get("resource_id", error.get("value")) for error in absent}.intersection(asked)
