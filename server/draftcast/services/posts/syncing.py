"""Brings a connected account up to date. Each page is stored with the place to resume from."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from draftcast.errors import DraftcastError, InvalidInputError, UnavailableError
from draftcast.history.findings import DELETED, Finding, LeftOut, Withdrawn
from draftcast.history.live.api import Page, Patience, RateLimitedError, blaming_network
from draftcast.posts import SETTLING_TIME, Post
from draftcast.services.application import Application, Report, silently
from draftcast.services.people.access import OWNER
from draftcast.services.posts.arrivals import forecast_arrivals
from draftcast.services.posts.connecting import open_source, record_profile, source_of
from draftcast.services.posts.importing import MAX_POSTS, Confirm
from draftcast.services.posts.joining import join_namesakes
from draftcast.store.authors import StoredAuthor
from draftcast.store.database import now
from draftcast.store.forecasts import latest_post_times
from draftcast.store.posts import ids_between
from draftcast.store.sources import Source, sources, update_source
from draftcast.store.staging import staging

OVERLAP = timedelta(hours=1)  # for posts that reach a feed late
BETWEEN_SWEEPS = timedelta(days=7)  # of a whole history, which find old posts deleted
FIRST_RETRY = timedelta(minutes=5)  # doubling with each failure, up to a day
MOST_PAGES = MAX_POSTS // 40
_OUR_FAULT = "Draftcast met a fault of its own. Ask an admin to look at its log."


@dataclass
class SyncReport:
    author: str
    added: int = 0
    updated: int = 0
    removed: int = 0
    left_out: dict[str, int] = field(default_factory=dict)  # by reason
    notes: list[str] = field(default_factory=list)
    resumes_at: datetime | None = None  # set where a rate limit cut the sync short

    def summary(self) -> str:
        text = f"{self.author}: {self.added:,} added, {self.updated:,} updated, {self.removed:,} removed."
        text += "".join(f" Left out ({reason}): {count:,}." for reason, count in self.left_out.items())
        rest = [f"Rate limited: the rest follows at {self.resumes_at:%H:%M} UTC."] if self.resumes_at else []
        return " ".join([text, *self.notes, *rest])


@dataclass(frozen=True)
class _Walk:
    """A pass through the feed, from the newest post back to `since`."""

    started: datetime
    since: datetime | None  # None for the whole history
    cursor: str | None = None
    reached: datetime | None = None  # the time of the oldest post stored so far

    def saved(self) -> dict[str, Any]:
        times = {name: value.isoformat() for name, value in vars(self).items() if isinstance(value, datetime)}
        return {"cursor": self.cursor, "times": times}

    @classmethod
    def resumed(cls, saved: dict[str, Any]) -> "_Walk":
        times = {name: datetime.fromisoformat(value) for name, value in saved["times"].items()}
        return cls(times["started"], times.get("since"), saved["cursor"], times.get("reached"))


def sync(
    app: Application,
    author: StoredAuthor,
    *,
    full: bool = False,
    patience: Patience | None = None,
    report: Report = silently,
    confirm: Confirm | None = None,
    result: SyncReport | None = None,
) -> SyncReport:
    """A failure keeps the pages already stored, and sets the time of a retry.

    `full` reads the whole history again. `result` is a report to add to, page by page.
    """
    with app.database.read() as connection:
        source, known_until = source_of(connection, author), latest_post_times(connection, [author.id])
    run = _Sync(app, author, source, patience or Patience(), confirm, result or SyncReport(str(author)))
    try:
        with blaming_network(author.network):
            run.walk(full, report)
    except RateLimitedError as limit:
        run.result.resumes_at = limit.until
        run.record(due_at=limit.until)
    except Exception as error:
        problem = str(error) if isinstance(error, DraftcastError) else _OUR_FAULT
        wait = min(FIRST_RETRY * 2 ** min(source.failures, 10), timedelta(days=1))
        run.record(due_at=now() + wait, failures=source.failures + 1, problem=problem)
        raise
    finally:
        forecast_arrivals(app, known_until if run.result.added else {})
    return run.result


class _Sync:
    def __init__(
        self,
        app: Application,
        author: StoredAuthor,
        source: Source,
        patience: Patience,
        confirm: Confirm | None,
        result: SyncReport,
    ) -> None:
        self._app, self._author, self._source, self._confirm = app, author, source, confirm
        self._network = open_source(app, author.author, source.token, patience)
        self.result = result

    def record(self, **values: Any) -> None:
        with self._app.database.write() as connection:
            update_source(connection, self._author.id, **values)

    def walk(self, full: bool, report: Report) -> None:
        total = self._read_profile()
        walk, cursors, read = self._plan(full), set[str | None](), 0
        while True:
            page = self._fetch(walk, first=not cursors)
            times = [finding.created_at for finding in page.findings if isinstance(finding, Post)]
            onward = replace(walk, cursor=page.cursor, reached=min(times, default=walk.reached))
            last = page.cursor is None or bool(walk.since and onward.reached and onward.reached < walk.since)
            self._take(page, walk, onward, last)
            read += len(times)
            report(f"Fetching {self._author}", read, max(total, read) if walk.since is None else 0)
            if last:
                return
            cursors.add(walk.cursor)
            if page.cursor in cursors or len(cursors) > MOST_PAGES:
                self.record(walk=None)
                raise UnavailableError(f"The pages of {self._author} never end. Try again later.")
            walk = onward

    def _read_profile(self) -> int:
        profile = self._network.profile(self._author.author, self._author.account_id)
        notes = join_namesakes(self._app, self._author.author, profile, OWNER)
        with self._app.database.write() as connection:
            self._source = source_of(connection, self._author)  # it may have been disconnected or deleted meanwhile
            current = record_profile(connection, self._author.author, profile, OWNER)
            if current.id != self._author.id:
                raise InvalidInputError(f"{self._author} is now {current}, which is stored too. Connect that instead.")
        renamed = current.author != self._author.author and f"{self._author} is now {current}, and keeps its history."
        notes += [note for note in (renamed, profile.note) if note]
        self.result.notes = list(dict.fromkeys(self.result.notes + notes))
        self._author, self.result.author = current, str(current)
        return profile.posts or 0

    def _plan(self, full: bool) -> _Walk:
        """Every post that was unsettled at the last sync is younger than that sync by less than the settling time."""
        source = self._source
        if source.walk and not (full and "since" in source.walk["times"]):
            return _Walk.resumed(source.walk)
        sweep = self._network.is_free and (source.swept_at is None or now() - source.swept_at > BETWEEN_SWEEPS)
        recent = source.synced_at and source.synced_at - SETTLING_TIME - OVERLAP
        return _Walk(now(), None if full or sweep else recent)

    def _fetch(self, walk: _Walk, *, first: bool) -> Page:
        try:
            return self._network.page(self._author.author, walk.cursor, walk.since)
        except InvalidInputError as refusal:
            if first and walk.cursor and type(refusal) is InvalidInputError:  # a saved cursor may have expired
                self.record(walk=None)
            raise

    def _take(self, page: Page, walk: _Walk, onward: _Walk, last: bool) -> None:
        """Store a page. A stored post that it should have listed is removed only on the network's own word."""
        findings = list(page.findings)
        progress = self._finished(walk) if last else {"walk": onward.saved()}
        try:
            for post_id in self._network.gone(*self._unlisted(page, walk, onward)):
                findings.append(Withdrawn(self._author.author, post_id, DELETED))  # noqa: PERF401
        except BaseException:
            progress = {"walk": walk.saved()}  # this page again, with fewer posts left to ask about
            raise
        finally:
            self._store(findings, progress)

    def _unlisted(self, page: Page, walk: _Walk, onward: _Walk) -> tuple[list[str], list[str]]:
        """The ids of posts, and of reposts."""
        # X's feed ends at its 3,200th post, not at the account's first.
        complete = page.cursor is None and (self._network.is_free or walk.since is not None)
        after = walk.since if complete else onward.reached
        if after is None and not complete:
            return [], []
        with self._app.database.read() as connection:
            stored = ids_between(connection, self._author.id, after, walk.reached)
        listed = {finding.id for finding in page.findings if isinstance(finding, Post)}
        listed |= {finding.post_id for finding in page.findings if isinstance(finding, Withdrawn)}
        unlisted = [post_id for post_id in stored if post_id not in listed]
        return [each for each in unlisted if not stored[each]], [each for each in unlisted if stored[each]]

    def _finished(self, walk: _Walk) -> dict[str, Any]:
        due_at = now() + timedelta(hours=self._app.settings.sync_hours)
        swept = {"swept_at": walk.started} if walk.since is None else {}
        return {"walk": None, "synced_at": walk.started, "due_at": due_at, "failures": 0, "problem": None, **swept}

    def _store(self, findings: list[Finding], progress: dict[str, Any]) -> None:
        author_id, counted_at = self._author.id, now()
        with staging(self._app.database, live=True) as stage:
            for finding in findings:
                if isinstance(finding, Post):
                    stage.add(0, replace(finding, counted_at=counted_at))
                elif isinstance(finding, Withdrawn):
                    stage.withdraw(0, finding.post_id, finding.reason)
            with stage.publishing() as connection:
                if self._confirm:
                    self._confirm(connection)
                source_of(connection, self._author)
                changes = stage.publish({0: author_id})
                added, updated, removed = changes.added.total(), changes.updated.total(), changes.removed.total()
                update_source(connection, author_id, changes=sources.c.changes + added + updated + removed, **progress)
        self.result.added += added
        self.result.updated += updated
        self.result.removed += removed
        reasons = Counter(finding.reason for finding in findings if isinstance(finding, LeftOut))
        self.result.left_out = dict(reasons + Counter(self.result.left_out))
