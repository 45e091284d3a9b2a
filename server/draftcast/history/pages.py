"""The article that a link leads to."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from draftcast.errors import DraftcastError
from draftcast.history.fetching import Fetched, Fetcher
from draftcast.plugin import LinkedPage

SECONDS, MAX_BYTES = 15, 3_000_000  # for one page
MAX_ARTICLE_CHARACTERS = 20_000
AT_ONCE = 8
IN_MEMORY = 64  # pages fetched and not yet read


def page_fetcher() -> Fetcher:
    """Trusts no private address, since anyone can write any link in a post."""
    return Fetcher(seconds=SECONDS, max_bytes=MAX_BYTES)


def fetch_pages(links: Sequence[str], fetcher: Fetcher) -> Iterator[dict[str, LinkedPage | None]]:
    """A few at a time, with None for a link that is dead, refused, slow or too large."""

    def fetch(link: str) -> Fetched | None:
        try:
            answer = fetcher.get(link if "://" in link else f"https://{link}")
        except DraftcastError:
            return None
        return answer if answer.status < 300 else None

    waiting = iter(links)
    with ThreadPoolExecutor(AT_ONCE) as pool:
        while some := list(islice(waiting, IN_MEMORY)):
            answers = zip(some, pool.map(fetch, some), strict=True)
            yield {link: _page(answer) if answer else None for link, answer in answers}


def _page(answer: Fetched) -> LinkedPage:
    """A picture or a video has no article, but still tells where its link leads."""
    import trafilatura

    is_html = "html" in answer.headers.get("Content-Type", "html").lower()
    try:
        article = trafilatura.extract(answer.body, include_comments=False, fast=True) if is_html else None
    except Exception:  # whatever a stranger's markup does to the parser costs that page alone
        article = None
    return LinkedPage(answer.url, (article or "")[:MAX_ARTICLE_CHARACTERS])
