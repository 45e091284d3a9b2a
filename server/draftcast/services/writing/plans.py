"""Scores a spreadsheet of planned posts. A row that cannot be scored says why, and the others go on."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from draftcast.errors import DraftcastError, InvalidInputError
from draftcast.history.files.plans import Plan, as_shown
from draftcast.history.files.sheets import Row
from draftcast.history.handles import names_network
from draftcast.history.questions import AmbiguousDatesError
from draftcast.modelling.scoring.scorer import Forecast, Score
from draftcast.posts import Draft
from draftcast.services.accounts.naming import named_author
from draftcast.services.people.access import Access
from draftcast.services.writing.drafts import read_draft
from draftcast.services.writing.scoring import Scorers
from draftcast.store.authors import StoredAuthor
from draftcast.text.lengths import LIMITS

ADDED_COLUMNS = tuple(f"Draftcast {name}" for name in ("score", "goal", "low", "typical", "high", "note"))


@dataclass(frozen=True)
class ScoredRow:
    row: int  # its number in the sheet
    text: str
    author: str | None = None
    created_at: datetime | None = None  # None where the row gives no time, and so is scored for now
    time_zone: str = "UTC"  # the account's, in which a time that names no zone is read
    score: float | None = None
    goal: str | None = None
    forecast: Forecast | None = None  # of the goal
    note: str = ""
    over_limit: int = 0


@dataclass(frozen=True)
class ScoredPlan:
    columns: dict[str, str]  # the header read for each field
    notes: list[str]
    rows: list[ScoredRow]


def score_plan(scorers: Scorers, plan: Plan, author: StoredAuthor | None, access: Access) -> ScoredPlan:
    """`author` is for the rows that name no account."""
    account = cache(lambda name: named_author(scorers.app, name, access))

    def is_account(name: str) -> bool:
        with suppress(DraftcastError):
            return name.startswith("@") or names_network(name) or bool(account(name))
        return False

    names = [str(plan.cells(row).get("author", "")).strip() for _, row in plan.rows]
    names_accounts = any(map(is_account, set(names) - {""}))  # else the column names colleagues
    rows: dict[int, ScoredRow] = {}
    drafts: dict[int, Draft] = {}
    for (number, row), name in zip(plan.rows, names, strict=True):
        try:
            own = account(name) if name and names_accounts else author
            zone = own.time_zone if own else "UTC"
            record = plan.record(row, ZoneInfo(zone))
            record["author"] = str(own) if own else None
            drafts[number] = read_draft(scorers.app, record, access)
            rows[number] = ScoredRow(number, drafts[number].text, record["author"], record["created_at"], zone)
        except AmbiguousDatesError as error:
            error.args = (f"Row {number}: {error}",)
            raise
        except DraftcastError as error:
            rows[number] = ScoredRow(number, as_shown(plan.cells(row).get("text", "")), note=f"Not scored. {error}")
    if not drafts:
        first = next(iter(rows.values()))
        raise InvalidInputError(f"No row could be scored. Row {first.row}: {first.note.removeprefix('Not scored. ')}")

    scores = scorers.score(list(drafts.values()), access)
    for (number, draft), score in zip(drafts.items(), scores, strict=True):
        rows[number] = _with_score(rows[number], draft, score)
    read = {"text", "created_at", "clock", "has_media", "urls", "permalink", "author" if names_accounts else "text"}
    places = sorted(plan.header.places.items(), key=lambda place: place[1])
    columns = {field: plan.header.names[at] for field, at in places if field in read}
    notes = dict.fromkeys(note.message for score in scores for note in score.notes if note.code != "not_scorable")
    return ScoredPlan(columns, [*plan.notes, *notes], list(rows.values()))


def with_scores(plan: Plan, scored: ScoredPlan) -> list[Row]:
    """The table as it came, with the scores in columns of their own. Those of an earlier scoring give way."""
    names = plan.header.names
    width = max(len(names), *(len(row) for _, row in plan.rows))
    kept = [at for at in range(width) if at >= len(names) or names[at] not in ADDED_COLUMNS]

    def own(row: Row) -> list[object]:
        return [row[at] if at < len(row) else "" for at in kept]

    table: list[Row] = [[*own(names), *ADDED_COLUMNS]]
    for (_, row), result in zip(plan.rows, scored.rows, strict=True):
        extent = [round(count) for count in vars(result.forecast).values()] if result.forecast else [""] * 3
        score = "" if result.score is None else min(max(round(result.score), 1), 99)
        table.append([*own(row), score, result.goal or "", *extent, result.note])
    return table


def _with_score(row: ScoredRow, draft: Draft, score: Score) -> ScoredRow:
    if not score.scorable:
        return replace(row, note=f"Not scored. {score.notes[0].message}")
    notes = ["By the general model."] if score.basis == "pooled" else []
    if draft.author and score.over_limit:
        notes.append(f"{score.over_limit:,} over the usual limit of {LIMITS[draft.author.network]} characters.")
    row = replace(row, over_limit=score.over_limit)
    return replace(
        row, score=score.score, goal=score.goal, forecast=score.forecast.get(score.goal), note=" ".join(notes)
    )
