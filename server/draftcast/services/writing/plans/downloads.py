"""What a plan's downloads hold."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from zoneinfo import ZoneInfo

from draftcast.errors import InvalidInputError
from draftcast.history.files.plans.schedulers import SCHEDULERS, ReadyPost, scheduler_files
from draftcast.history.files.sheets import Row
from draftcast.services.writing.plans.entries import Entry, Unread, links_to_add
from draftcast.services.writing.plans.scoring import ScoredPlan, ScoredRow

_ADDED = ("score", "goal", "low", "typical", "high", "note", "account", "time", "time zone")
_ADDED_ADVICE = ("suggestion", "suggested text", "warnings")


def added_columns(scored: ScoredPlan) -> list[Row]:
    """Their names, then a row for each of the plan's."""
    return [_ADDED + _ADDED_ADVICE, *map(_added, scored.rows)]


def for_scheduler(name: str, rows: Sequence[Entry | Unread]) -> tuple[str, bytes]:
    """A file's name and content: a CSV file, or a ZIP where the accounts or the scheduler's limit call for several.

    Replies are left out, since a scheduler would post them as posts of their own.
    """
    by_account = defaultdict(list)
    for entry in (row for row in rows if isinstance(row, Entry) and row.draft.kind == "original"):
        if not (entry.draft.text.strip() or entry.pictures):
            continue
        at = entry.at and entry.at.astimezone(entry.zone)
        post = ReadyPost(entry.draft.text.strip(), at, links_to_add(entry.draft), entry.pictures)
        by_account[re.sub(r"[^\w.@-]+", "-", str(entry.draft.author or "posts"))].append(post)
    files = {
        f"{name}-{account}{f'-{part}' * (part > 1)}.csv": content
        for account, posts in by_account.items()
        for part, content in enumerate(scheduler_files(SCHEDULERS[name], posts), 1)
    }
    if not files:
        raise InvalidInputError("No row is a post that a scheduler could send. Replies and empty rows are left out.")
    if len(files) == 1:
        return files.popitem()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file_name, content in files.items():
            archive.writestr(file_name, content)
    return f"{name}.zip", packed.getvalue()


def _added(row: ScoredRow) -> Row:
    extent = [round(count) for count in vars(row.forecast).values()] if row.forecast else [""] * 3
    score = "" if row.score is None else min(max(round(row.score), 1), 99)
    at = (
        [f"{row.created_at.astimezone(ZoneInfo(row.time_zone)):%Y-%m-%d %H:%M}", row.time_zone]
        if row.created_at
        else ["", ""]
    )
    offered = [each for each in (row.suggestion, row.rewording) if each]
    advice = "; ".join(f"{each.text} (+{each.gain:.0f})" for each in offered)
    reworded = next((each.draft["text"] for each in offered if each.draft["text"] != row.text), "")
    warnings = " ".join(each.text for each in (*row.checks, *row.warnings) if each.code != "too_long")  # see the note
    return [score, row.goal or "", *extent, row.note, row.author or "", *at, advice, reworded, warnings]
