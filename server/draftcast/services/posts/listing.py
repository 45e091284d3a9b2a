"""An account's stored posts, a page at a time."""

from draftcast.services.application import Application
from draftcast.store.authors import StoredAuthor
from draftcast.store.post_listing import PostPage, page_of_posts


def list_posts(
    app: Application,
    author: StoredAuthor,
    search: str = "",
    left_out: bool | None = None,
    limit: int = 50,
    offset: int = 0,
) -> PostPage:
    with app.database.snapshot() as connection:
        return page_of_posts(connection, author, search, left_out, limit, offset)
