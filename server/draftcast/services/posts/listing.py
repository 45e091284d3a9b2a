"""An account's stored posts, a page at a time."""

from typing import Any

from draftcast.services.application import Application
from draftcast.store.authors import StoredAuthor
from draftcast.store.post_listing import PostPage, PostQuery, page_of_posts


def list_posts(app: Application, author: StoredAuthor, **query: Any) -> PostPage:
    """The keywords are those of `PostQuery`."""
    with app.database.snapshot() as connection:
        return page_of_posts(connection, author, PostQuery(**query))
