"""A column headed only `Link` or `URL` may hold each post's own address, or what the post links to."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from draftcast.history.files.cells import on_other_network
from draftcast.history.handles import author_at, post_id_at
from draftcast.history.times import id_time
from draftcast.posts import Author

VAGUE_HEADERS = frozenset(("link", "url", "uri"))
_ZONE_STEP = timedelta(minutes=15)
_FARTHEST_ZONE = timedelta(hours=14, minutes=2)
_LATE = timedelta(seconds=90)  # a table may round its times, or give those that were scheduled


class LinkSurvey:
    """Shown every row, it tells whether the links are the posts' own addresses."""

    def __init__(self, *, vague: bool) -> None:
        self._vague = vague
        self._links = Counter[str]()
        self._authors: set[Author] = set()

    def see(self, link: str, text: str, row_id: str, author: Author | None, times: Iterable[datetime | None]) -> None:
        """`author` is who the row is said to be by, and `times` the ways to read its time."""
        self._links[self._kind(link, text, row_id, author, times)] += 1

    def _kind(self, link: str, text: str, row_id: str, author: Author | None, times: Iterable[datetime | None]) -> str:
        if on_other_network(link):
            return "elsewhere"
        if (post_id := post_id_at(link)) is None:
            return "page"
        if not self._vague or post_id == row_id or (linked := author_at(link)) is None:
            return "own"
        if link in text:
            return "cited"
        if linked == author or any(_made_then(linked, post_id, time) for time in times):
            return "own"
        self._authors.add(linked)
        return "cited" if author else "unsure"

    @property
    def are_permalinks(self) -> bool:
        """Addresses on other networks are posts' own only in a report that has such addresses on these networks too."""
        links = self._links
        if links["page"] or not self._vague:
            return not links["page"]
        own, cited = links["own"], links["cited"]
        if len(self._authors) == 1:  # a table that names nobody, with one account's addresses
            own += links["unsure"]
        else:
            cited += links["unsure"]
        return own > 4 * cited  # some times agree by chance


def _made_then(author: Author, post_id: str, written_at: datetime | None) -> bool:
    """Whether the time in the id is the row's, in some zone."""
    made_at = id_time(author.network, post_id)
    if made_at is None or written_at is None:
        return False
    if written_at.time() == datetime.min.time():  # a date alone
        return made_at.date() == written_at.date()
    gap = abs(made_at - written_at)
    return gap <= _FARTHEST_ZONE and (gap + _LATE) % _ZONE_STEP <= 2 * _LATE
