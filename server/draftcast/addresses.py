"""Where a post is found on its network, and where a new one is written."""

import re
from datetime import UTC, datetime
from urllib.parse import quote

from draftcast.posts import Author, Post

_IDS = {"x": r"[0-9]{15,20}", "bluesky": r"[2-7a-j][2-7a-z]{12}", "mastodon": r"[0-9]{15,20}"}
_X_LONG_IDS = datetime(2010, 11, 5, tzinfo=UTC)  # before this, X numbered its posts from 1


def address_of(post: Post) -> str | None:
    """None unless the id has the shape of the network's own: a row number would lead to a stranger's post."""
    if post.author is None or post.id is None:
        return None
    network, handle = post.author.network, post.author.handle
    shape = r"[0-9]{2,20}" if network == "x" and post.created_at < _X_LONG_IDS else _IDS[network]
    if not re.fullmatch(shape, post.id):
        return None
    if network == "mastodon":
        name, _, host = handle.partition("@")
        return f"https://{host}/@{name}/{post.id}"
    page = f"x.com/{handle}/status" if network == "x" else f"bsky.app/profile/{handle}/post"
    return f"https://{page}/{post.id}"


def composer_address(author: Author, text: str) -> str:
    """Opens the network's compose box with the text in it."""
    pages = {
        "x": "x.com/intent/tweet",
        "bluesky": "bsky.app/intent/compose",
        "mastodon": f"{author.handle.partition('@')[2]}/share",
    }
    return f"https://{pages[author.network]}?text={quote(text, safe='')}"
