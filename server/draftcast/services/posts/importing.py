"""Importing files and exporting posts. An import is stored whole or not at all."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from draftcast.errors import ForbiddenError, InvalidInputError, NotFoundError, TooLargeError
from draftcast.history.files.inputs import Source
from draftcast.history.files.options import ReadOptions
from draftcast.history.files.reading import read_files
from draftcast.history.findings import Account, Choices, Finding, LeftOut, Note, Recognised, Withdrawn
from draftcast.history.handles import names_network, parse_author
from draftcast.history.native import to_record
from draftcast.history.times import DateOrder
from draftcast.history.values import parse_text
from draftcast.layouts import FIELDS
from draftcast.posts import Author, Post
from draftcast.services.accounts.choices import zone_named
from draftcast.services.accounts.naming import resolve_name, visible_authors
from draftcast.services.application import Application, Report, silently
from draftcast.services.people.access import OWNER, Access
from draftcast.services.posts.arrivals import forecast_arrivals
from draftcast.services.posts.owners import Owner, Owners
from draftcast.services.posts.saved_choices import restore_choices
from draftcast.store.authors import StoredAuthor, get_author, update_author
from draftcast.store.forecasts import latest_post_times
from draftcast.store.people import note_others_posts
from draftcast.store.posts import every_post
from draftcast.store.staging import Changes, Stage, staging

MAX_POSTS = 1_000_000  # in one import
BULK_POSTS = 1000  # an import that adds more leaves their forecasts to the next training, or look at the results
LISTED_AUTHORS = 10  # a report in words sums up any more
Confirm = Callable[[sa.Connection], None]  # runs in the transaction that publishes, and raises to stop it


@dataclass(frozen=True)
class ImportOptions:
    """As a person gives them, so that they can travel in a job's payload."""

    author: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # a field, and the header of its column
    time_zone: str | None = None
    date_order: DateOrder | None = None


@dataclass(frozen=True)
class AuthorReport:
    author: str
    added: int
    updated: int
    unchanged: int
    removed: int


@dataclass
class ImportReport:
    authors: list[AuthorReport] = field(default_factory=list)
    reposts: int = 0  # among the posts read: kept as text, without counts
    left_out: dict[str, int] = field(default_factory=dict)  # by reason
    files: dict[str, str] = field(default_factory=dict)  # each one's format
    notes: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        groups = {each.author: [each] for each in self.authors}
        if len(groups) > LISTED_AUTHORS:
            groups = {f"{len(groups):,} authors": self.authors}
        for name, group in groups.items():
            outcomes = ("added", "updated", "unchanged", "removed")
            totals = {what: sum(getattr(each, what) for each in group) for what in outcomes}
            yield f"{name}: {', '.join(f'{n:,} {what}' for what, n in totals.items() if n or what != 'removed')}."
        if self.reposts:
            yield f"Reposts, kept without counts: {self.reposts:,}."
        yield from (f"Left out ({reason}): {count:,}." for reason, count in self.left_out.items())
        yield from (f"Note: {note}" for note in self.notes)


def import_files(
    app: Application,
    files: Iterable[Path | tuple[str, Source]],
    options: ImportOptions | None = None,
    *,
    access: Access = OWNER,
    report: Report = silently,
    confirm: Confirm | None = None,
) -> ImportReport:
    """A file may come with the name to call it by."""
    options = options or ImportOptions()
    reading = read_options(app, options, access)
    named = [(str(file), file) if isinstance(file, Path) else file for file in files]
    short = reading.author.handle if reading.author and not names_network(options.author or "") else None
    zone = str(reading.zone) if reading.zone else None
    return _store(app, read_files(named, reading), reading.author, short, access, report, confirm, zone=zone)


def import_posts(app: Application, posts: Iterable[Post]) -> ImportReport:
    return _store(app, posts, None, None, OWNER, silently, None)


def export_lines(app: Application, author: StoredAuthor | None = None, access: Access = OWNER) -> Iterator[str]:
    """JSON Lines, from one moment's view of the database."""
    with app.database.snapshot() as connection:
        for stored in [author] if author else visible_authors(connection, access):
            for post in every_post(connection, stored):
                # These two end a line for some readers.
                line = json.dumps(to_record(post) | ({"made_up": True} if stored.made_up else {}), ensure_ascii=False)
                yield line.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085") + "\n"


def column_mapping(pairs: Iterable[str]) -> dict[str, str]:
    split = [pair.partition("=") for pair in pairs if pair]
    if not all(equals for _, equals, _ in split):
        raise InvalidInputError('Map a column as FIELD=HEADER, such as "text=Post copy".')
    return {name.strip().lower(): parse_text(header) for name, _, header in split}


def read_options(app: Application, options: ImportOptions, access: Access) -> ReadOptions:
    """Checked, so that a mistake shows before any file is read."""
    if unknown := options.columns.keys() - set(FIELDS):
        raise InvalidInputError(f"There is no field '{min(unknown)}' to map a column to. Use {', '.join(FIELDS)}.")
    zone = ZoneInfo(zone_named(options.time_zone)) if options.time_zone else None
    author = author_to_add(app, options.author, access) if options.author else None
    return ReadOptions(author, options.columns, zone, options.date_order, lambda: app.plugins.layouts("posts"))


def author_to_add(app: Application, name: str, access: Access) -> Author:
    """A bare handle means the stored author that it fits, or else a new one on the network that its shape tells."""
    try:
        return resolve_name(app, name, access)
    except (NotFoundError, ForbiddenError):
        return parse_author(name)


def _store(
    app: Application,
    findings: Iterable[Finding],
    only: Author | None,
    short: str | None,
    access: Access,
    report: Report,
    confirm: Confirm | None,
    *,
    zone: str | None = None,
) -> ImportReport:
    """`zone`, where the importer gave one, is also that of each account that had no posts."""
    with staging(app.database, zoned=bool(zone)) as stage, app.database.read() as reader:
        intake = _Intake(stage, Owners(reader, only, short), report)
        for finding in findings:
            intake.take(finding)
        owners = [owner for owner in intake.owners.all if owner.newest and owner.wanted]
        if not owners:
            raise intake.nothing_found(only)
        report("Storing posts", 0, 0)
        with stage.publishing() as connection:
            if confirm:
                confirm(connection)
            ids = intake.owners.claim_all(connection, owners, access)
            known_until = latest_post_times(connection, list(ids.values()))
            changes = stage.publish(ids)
            note_others_posts(connection, list(changes.added), access.person_id)
            for owner in owners:
                if zone and not (owner.stored and (owner.stored.revision or owner.stored.time_zone != "UTC")):
                    update_author(connection, ids[owner.slot], time_zone=zone)
            intake.restore(connection, ids, access)
    if changes.added.total() <= BULK_POSTS:
        forecast_arrivals(app, {each: latest for each, latest in known_until.items() if changes.added[each]})
    return intake.summary([(owner, ids[owner.slot]) for owner in owners], changes)


class _Intake:
    def __init__(self, stage: Stage, owners: Owners, report: Report) -> None:
        self.owners, self._stage, self._report = owners, stage, report
        self._result, self._left_out = ImportReport(), Counter[str]()
        self._found = self._staged = 0
        self._choices: dict[int, Choices] = {}  # by slot

    def take(self, finding: Finding) -> None:
        match finding:
            case Post(author=Author() as author):
                self._count()
                self._add(self.owners.of(author), author, finding)
            case Account():
                self.owners.identify(finding)
            case Choices(author):
                chosen = finding._replace(time_zone=zone_named(finding.time_zone))
                self._choices.setdefault(self.owners.of(author).slot, chosen)
            case Withdrawn(author, post_id, reason):
                self._stage.withdraw(self.owners.of(author).slot, post_id, reason)
            case LeftOut(reason):
                self._count()
                self._left_out[reason] += 1
            case Note(text):
                self._result.notes.append(text)
            case Recognised(file, name):
                self._result.files.setdefault(file, name)
            case _:
                raise InvalidInputError("Every post needs an author.")

    def _count(self) -> None:
        self._found += 1
        if self._found % 1000 == 0:
            self._report("Reading posts", self._found, 0)
        if self._found > MAX_POSTS:
            raise TooLargeError(f"One import takes at most {MAX_POSTS:,} posts. Split the files, and import each.")

    def _add(self, owner: Owner, author: Author, post: Post) -> None:
        if not owner.wanted:
            self._left_out["by another author"] += 1
            return
        if owner.newest is None or post.created_at > owner.newest:
            owner.newest, owner.author = post.created_at, author
        self._stage.add(owner.slot, post)
        self._staged += 1
        self._result.reposts += bool(post.is_repost)

    def restore(self, connection: sa.Connection, ids: Mapping[int, int], access: Access) -> None:
        """The choices in accounts' downloads, once their posts are stored."""
        for slot in self._choices.keys() & ids.keys():
            self._result.notes += restore_choices(
                connection, get_author(connection, ids[slot]), self._choices[slot], access
            )

    def nothing_found(self, only: Author | None) -> InvalidInputError:
        if others := [str(owner.author) for owner in self.owners.all if not owner.wanted]:
            whose = ", ".join(others[:3]) + (" and others" if others[3:] else "")
            return InvalidInputError(
                f"These posts are by {whose}, not {only}. Get the export of {only}, or leave the author unnamed."
            )
        reasons = "".join(f" Left out: {count:,} {reason}." for reason, count in self._left_out.items())
        names = ", ".join(list(self._result.files)[:5]) or "what was given"
        notes = "".join(f" {note}" for note in self._result.notes)
        return InvalidInputError(f"There are no posts in {names}.{reasons}{notes} Choose an export that has some.")

    def summary(self, owners: list[tuple[Owner, int]], changes: Changes) -> ImportReport:
        for owner, author_id in sorted(owners, key=lambda pair: pair[0].author):
            added, updated = changes.added[author_id], changes.updated[author_id]
            unchanged = changes.staged[author_id] - added - updated
            self._result.authors.append(
                AuthorReport(str(owner.author), added, updated, unchanged, changes.removed[author_id])
            )
            if owner.stored and owner.stored.author != owner.author:
                self._result.notes.append(f"{owner.stored} is now {owner.author}, and keeps its history.")
            if owner.earlier:
                note = f"{owner.author} was once {owner.earlier}, whose posts it now has too. Delete {owner.earlier}."
                self._result.notes.append(note)
        repeats = self._staged - changes.staged.total() - changes.refused.total()
        self._result.left_out = dict(self._left_out + changes.refused + Counter({"a repeat, merged": repeats}))
        return self._result
