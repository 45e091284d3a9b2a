"""Bluesky's public AppView, which needs no login."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from draftcast.errors import InvalidInputError, NotFoundError
from draftcast.history.handles import is_post_id
from draftcast.history.live.api import Api, Page, Profile, readable
from draftcast.history.networks.bluesky import account_of, from_feed_item, is_for_signed_in
from draftcast.history.values import parse_count
from draftcast.posts import Author

PAGE = 100
LOOKUPS = 25  # the most that getPosts takes
_WHY_ABSENT = {
    "AccountDeactivated": "The Bluesky account {} is deactivated. Sign in to Bluesky to reactivate it, then try again.",
    "AccountTakedown": "Bluesky has suspended the account {}. Its posts can be fetched again once it is restored.",
}
_DELETED = "Bluesky no longer has the account {}. If it was deleted, press Disconnect in its Settings here."
_UNKNOWN = "Bluesky has no active account {}. Check the spelling, and that it is not deactivated."
_CUT_SHORT = "Bluesky has no account {}. Give the whole handle, with its dots."


class Bluesky:
    is_free = True

    def __init__(self, api: Api, address: str) -> None:
        self._api, self._methods = api, f"{address.rstrip('/')}/xrpc/app.bsky."

    def profile(self, author: Author, account_id: str | None) -> Profile:
        answer = self._api.get(self._methods + "actor.getProfile", {"actor": account_id or author.handle}, allow=[400])
        found = answer.json()
        if answer.status == 400:
            why = _DELETED if account_id else _UNKNOWN if "." in author.handle else _CUT_SHORT
            why = _WHY_ABSENT.get(found.get("error"), why)
            raise NotFoundError(why.format(author.handle))
        if is_for_signed_in(found):
            raise InvalidInputError(
                f"{author.handle} asks not to be shown to people who are signed out, which Draftcast is. If it "
                "is yours, turn off “Discourage apps from showing my account to logged-out users” in Bluesky's "
                "settings and try again, or import a file of its posts."
            )
        counts = (parse_count(found.get(name)) for name in ("followersCount", "followsCount", "postsCount"))
        self._profile = Profile(account_of(found), next(counts), next(counts), next(counts))
        return self._profile

    def page(self, author: Author, cursor: str | None, since: datetime | None) -> Page:
        did = self._profile.account.account_id
        query = {"actor": did, "limit": PAGE, "filter": "posts_with_replies", "cursor": cursor}
        found = self._api.get(self._methods + "feed.getAuthorFeed", query).json()
        audience = {"followers": self._profile.followers, "following": self._profile.following}
        own = (item for item in found["feed"] if item.get("reason", {}).get("by", item["post"]["author"])["did"] == did)
        findings = [finding for item in own for finding in readable(from_feed_item(item, audience, author))]
        return Page(findings, found.get("cursor") or None)  # a page may be empty and still not the last

    def gone(self, post_ids: Sequence[str], repost_ids: Sequence[str]) -> Iterator[str]:
        """A repost goes by the address of what was reposted, so only the feed can tell that it was undone."""
        yield from (repost_id for repost_id in repost_ids if repost_id.startswith("at://"))
        own = f"at://{self._profile.account.account_id}/app.bsky.feed.post/"
        uris = [own + post_id for post_id in post_ids if is_post_id("bluesky", post_id)]
        for start in range(0, len(uris), LOOKUPS):
            asked = uris[start : start + LOOKUPS]
            found = self._api.get(self._methods + "feed.getPosts", {"uris": asked}).json()
            standing = {post["uri"] for post in found["posts"]}
            yield from (uri.removeprefix(own) for uri in asked if uri not in standing)
