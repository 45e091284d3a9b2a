"""A plan's rows as drafts. A row that cannot be read says why, and the others go on."""

from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from draftcast.errors import DraftcastError, InvalidInputError
from draftcast.history.files.plans.questions import ZoneNeededError
from draftcast.history.files.plans.reading import Numbered
from draftcast.history.files.plans.rows import RowReader, When, Whose
from draftcast.history.native import parse_draft
from draftcast.history.questions import AmbiguousDatesError
from draftcast.modelling.checks.checking import Check
from draftcast.posts import Draft, check_draft
from draftcast.services.writing.plans.accounts import Accounts
from draftcast.store.authors import StoredAuthor
from draftcast.text.lengths import excess_on


@dataclass
class Entry:
    row: int
    draft: Draft
    zone: ZoneInfo  # the account's
    when: When
    pictures: list[str]
    at: datetime | None  # None while it has no time, and so is scored for now
    chosen: bool = False  # whether Draftcast chose that
    warnings: list[Check] = field(default_factory=list)


@dataclass(frozen=True)
class Unread:
    row: int
    text: str
    why: str


def read_entries(reader: RowReader, accounts: Accounts, zone: ZoneInfo) -> list[Entry | Unread]:
    """`zone` is for the rows without an account."""
    plan, entries = reader.plan, list[Entry | Unread]()
    whose = [reader.whose(row) if reader.text(row) else reader.whose(row)._replace(channel="") for row in plan.rows]
    for row, named, author in zip(plan.rows, whose, accounts.of_rows(whose), strict=True):
        try:
            if isinstance(author, DraftcastError):
                raise author.with_traceback(None)
            entries.append(_entry(reader, row, named, author, ZoneInfo(author.time_zone) if author else zone))
        except (AmbiguousDatesError, ZoneNeededError):
            raise
        except DraftcastError as error:
            entries.append(Unread(row[0], reader.text(row), str(error)))
    return entries


def links_to_add(draft: Draft) -> list[str]:
    return [url for url in draft.urls or () if url.partition("://")[2].rstrip("/") not in draft.text]


def _entry(reader: RowReader, row: Numbered, named: Whose, author: StoredAuthor | None, zone: ZoneInfo) -> Entry:
    record, when = reader.record(row), reader.when(row, zone)
    draft = parse_draft(record | {"author": author and str(author), "created_at": when.at})
    check_draft(draft)
    if draft.is_repost:
        raise InvalidInputError("A repost has no wording of yours to score.")
    found = {
        "no_text": not draft.text.strip() and "It has a picture and no text.",
        "outside_limits": when.exact
        and _is_outside(when)
        and "This is outside the row’s own earliest and latest time.",
        "date_assumed": when.day_above and "It has no date, so it takes the one above it.",
        "no_address": (label := reader.missing_link(row))
        and f"Its link, {label}, has no address, and was not counted.",
        "several_networks": author
        and len(named.networks) > 1
        and f"It is for several networks, and scored for {author}.",
        "too_long_with_link": _too_long_with_link(draft),
    }
    warnings = [Check(code, text) for code, text in found.items() if isinstance(text, str) and text]
    return Entry(row[0], draft, zone, when, reader.pictures(row), when.at, warnings=warnings)


def _is_outside(when: When) -> bool:
    if when.at is None:
        return False
    clock = when.at.astimezone(when.zone).time()
    early, late = clock < (when.opens or clock), clock > (when.closes or clock)
    overnight = bool(when.opens and when.closes and when.closes < when.opens)
    dated = (when.earliest or when.at) <= when.at <= (when.latest or when.at)
    return not dated or ((early and late) if overnight else (early or late))


def _too_long_with_link(draft: Draft) -> str | None:
    """Only Bluesky shows a card for a link that is not in the text."""
    network = draft.author.network if draft.author else "bluesky"
    if network == "bluesky" or excess_on(network, draft.text):
        return None
    excess = excess_on(network, " ".join([draft.text, *links_to_add(draft)]))
    return f"With its link, this is {excess:,} over the usual limit." if excess else None
