"""A column headed only `Link` or `URL` may hold each post's own address, or what the post links to."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from draftcast.history.files.cells import on_other_network
from draftcast.history.handles import author_at, is_post_id, post_id_at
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
        self._with_author = False

    def see(self, link: str, text: str, row_id: str, author: Author | None, times: Iterable[datetime | None]) -> None:
        """`author` is who the row is said to be by, and `times` the ways to read its time."""
        self._links[self._kind(link, text, row_id, author, times)] += 1
        self._with_author = self._with_author or ("did:" not in link and author_at(link) is not None)

    def _kind(self, link: str, text: str, row_id: str, author: Author | None, times: Iterable[datetime | None]) -> str:
        if on_other_network(link):
            return "elsewhere"
        if (post_id := post_id_at(link)) is None:
            return "own" if len(row_id) > 12 and row_id in link else "page"  # as in a Mastodon boost's address
        if not self._vague or post_id == row_id or (linked := author_at(link)) is None:
            return "own"
        if link in text:
            return "cited"
        made_at, written = id_time(linked.network, post_id), list(filter(None, times))
        timing = {_timing(made_at, each) for each in written} if made_at else set()
        if "then" in timing:
            return "own"
        has_another_id = bool(row_id) and row_id[:12] != post_id[:12] and _is_timely(linked, row_id, written)
        if timing == {"earlier"} or has_another_id or (author and linked != author):
            return "cited"
        self._authors.add(linked)
        return "just before" if "just before" in timing else "own" if author else "unsure"

    @property
    def name_authors(self) -> bool:
        return self._with_author and self.are_permalinks

    @property
    def are_permalinks(self) -> bool:
        """Addresses on other networks are posts' own only in a report that has such addresses on these networks too."""
        links = self._links
        if links["page"] or not self._vague:
            return not links["page"]
        own, cited = links["own"] + links["just before"], links["cited"]
        if len(self._authors) == 1:  # a table that names nobody, with one account's addresses
            own += links["unsure"]
        else:
            cited += links["unsure"]
        return own > 4 * cited  # some times agree by chance

    @property
    def is_unclear(self) -> bool:
        """Posts made hours before their rows' times are earlier ones, or the rows' own if those times are rough."""
        return self.are_permalinks and self._links["just before"] > self._links["own"] + self._links["unsure"]


def _is_timely(author: Author, post_id: str, written: Iterable[datetime]) -> bool:
    """Unlike a scheduler's own id."""
    made_at = id_time(author.network, post_id) if is_post_id(author.network, post_id) else None
    return made_at is not None and any(_timing(made_at, each) == "then" for each in written)


def _timing(made_at: datetime, written_at: datetime) -> str:
    """When the linked post was made, beside the row's time in whatever zone."""
    if written_at.time() == datetime.min.time():  # a date alone
        days = (written_at.date() - made_at.date()).days
        return "then" if days == 0 else "later" if days < 0 else "just before" if days == 1 else "earlier"
    gap = written_at - made_at
    if abs(gap) <= _FARTHEST_ZONE and (abs(gap) + _LATE) % _ZONE_STEP <= 2 * _LATE:
        return "then"
    return "later" if gap < _ZONE_STEP else "just before" if gap <= _FARTHEST_ZONE else "earlier"
