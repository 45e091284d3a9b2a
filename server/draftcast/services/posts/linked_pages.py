"""Fetches what a recipe's families ask for: linked pages, before each training."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from draftcast.normalising import as_typed
from draftcast.plugin import Need
from draftcast.posts import Post
from draftcast.services.application import Application, Report, silently
from draftcast.store.database import now
from draftcast.store.pages import put_page, unfetched

MOST_LINKS = 5000  # the latest, for one training
RETRY_DEAD_LINKS_AFTER = timedelta(days=7)


def fetch_needs(app: Application, needs: Collection[Need], posts: Sequence[Post], report: Report = silently) -> None:
    """Trends cannot be fetched after the fact, so the scheduler takes those as time goes by."""
    if "pages" not in needs:
        return
    from draftcast.history import pages

    newest_first = sorted(posts, key=lambda post: post.created_at, reverse=True)
    links = list(dict.fromkeys(link for post in newest_first for link in as_typed(post).links))[:MOST_LINKS]
    with app.database.read() as connection:
        wanted = unfetched(connection, links, now() - RETRY_DEAD_LINKS_AFTER)
    done = 0
    for fetched in pages.fetch_pages(wanted, pages.page_fetcher()):
        with app.database.write() as connection:
            for link, page in fetched.items():
                put_page(connection, link, page)
        report("Reading linked pages", done := done + len(fetched), len(wanted))
