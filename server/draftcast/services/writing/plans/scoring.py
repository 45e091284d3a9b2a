"""Plans, scores and reviews the posts of a plan."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from draftcast.errors import InvalidInputError
from draftcast.history.files.plans.reading import Plan
from draftcast.history.native import to_record
from draftcast.modelling.checks.checking import Check
from draftcast.modelling.planning.clashes import crowding, repeats
from draftcast.modelling.planning.reviews import Review, review
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.scoring.scores import Forecast, Score
from draftcast.posts import Draft
from draftcast.services.people.access import Access
from draftcast.services.writing.advising import Advisers
from draftcast.services.writing.plans.entries import Entry, Unread
from draftcast.services.writing.plans.timing import Period, give_times
from draftcast.text.lengths import LIMITS

MOST_ADVISED = 500  # rows; a suggestion costs about ten scores


@dataclass(frozen=True)
class BestSuggestion:
    kind: str
    text: str
    draft: dict[str, object]  # as `/score` takes it
    score: float
    gain: float


@dataclass(frozen=True)
class ScoredRow:
    row: int  # its number in the sheet
    text: str
    author: str | None = None
    created_at: datetime | None = None  # None where the row has no time, and so is scored for now
    time_zone: str = "UTC"  # the account's, in which a time that names no zone is read
    score: float | None = None
    goal: str | None = None
    forecast: Forecast | None = None  # of the goal
    note: str = ""
    over_limit: int = 0
    time_chosen: bool = False  # by Draftcast
    kind: str = "original"
    has_media: bool | None = None
    urls: tuple[str, ...] | None = None
    pictures: list[str] = field(default_factory=list)  # their web addresses
    suggestion: BestSuggestion | None = None
    rewording: BestSuggestion | None = None  # the best change to the text, where that is not `suggestion`
    checks: list[Check] = field(default_factory=list)  # of the draft alone
    warnings: list[Check] = field(default_factory=list)  # of its place in the plan


@dataclass(frozen=True)
class ScoredPlan:
    columns: dict[str, str]  # the header read for each field
    headers: list[str]
    notes: list[str]
    timing: dict[str, str]  # by account: how its times were chosen
    rows: list[ScoredRow]


@dataclass(frozen=True)
class Planner:
    advisers: Advisers
    access: Access
    now: datetime

    def give_times(self, rows: Sequence[Entry | Unread], period: Period | None) -> dict[str, str]:
        """Without a period, no time is chosen. Returns how they were, by account."""
        entries = [row for row in rows if isinstance(row, Entry)]
        if not entries:
            first = next(row for row in rows if isinstance(row, Unread))
            raise InvalidInputError(f"No row could be scored. Row {first.row}: {first.why}")
        said = {
            str(own[0].draft.author or ""): period and give_times(self.advisers, self.access, own, period, self.now)
            for own in _grouped(entries, lambda draft: draft.author)
        }
        return {author: sentence for author, sentence in said.items() if sentence}

    def score(self, plan: Plan, rows: Sequence[Entry | Unread], period: Period | None, *, suggest: bool) -> ScoredPlan:
        timing = self.give_times(rows, period)
        entries = {row.row: row for row in rows if isinstance(row, Entry)}
        scores = self.advisers.scorers.score([entry.draft for entry in entries.values()], self.access)
        reviews = self._reviews(list(entries.values()), set(list(entries)[:MOST_ADVISED] if suggest else ()))
        for own in _grouped(entries.values(), lambda draft: draft.author):
            for number, warning in self._clashes(own):
                entries[number].warnings.append(warning)
        scored = {at: _scored_row(entries[at], it, reviews[at]) for at, it in zip(entries, scores, strict=True)}
        notes = [*plan.notes, *_notes([entry.draft for entry in entries.values()], scores)]
        if suggest and len(entries) > MOST_ADVISED:
            notes.append(f"Only the first {MOST_ADVISED} posts get suggestions. Split the plan for the others.")
        read = sorted((each for each in plan.columns.items() if each[1]), key=lambda each: each[1][0].place)
        return ScoredPlan(
            {name: ", ".join(column.name for column in columns) for name, columns in read},
            [name for name in plan.names if name],
            list(dict.fromkeys(notes)),
            timing,
            [
                scored[it.row] if isinstance(it, Entry) else ScoredRow(it.row, it.text, note=f"Not scored. {it.why}")
                for it in rows
            ],
        )

    def _reviews(self, entries: Sequence[Entry], advised: set[int]) -> dict[int, Review]:
        def work(rows: list[int], scorer: Scorer, drafts: list[Draft]) -> dict[int, Review]:
            past = self.advisers.past(scorer, drafts[0])
            return {at: review(scorer, past, it, suggest=at in advised) for at, it in zip(rows, drafts, strict=True)}

        found: dict[int, Review] = {}
        for some in _grouped(entries, lambda draft: (draft.author, draft.kind)):
            drafts, rows = [entry.draft for entry in some], [entry.row for entry in some]
            found |= self.advisers.scorers.use(drafts, self.access, partial(work, rows))
        return found

    def _clashes(self, own: Sequence[Entry]) -> Iterator[tuple[int, Check]]:
        """Replies and a thread's later parts crowd nothing, and nor do posts that have only a day."""
        timed = {it.row: it.at for it in own if it.at and (it.when.exact or it.chosen) and it.draft.kind == "original"}
        yield from crowding(timed)
        yield from repeats({entry.row: entry.draft for entry in own})
        passed = (it for it in own if it.at and (it.at if it.when.exact else it.when.latest or it.at) < self.now)
        yield from ((entry.row, Check("passed", "Its time has passed.")) for entry in passed)


def _grouped(entries: Iterable[Entry], key: Callable[[Draft], Hashable]) -> list[list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry.draft)].append(entry)
    return list(groups.values())


def _notes(drafts: Sequence[Draft], scores: Sequence[Score]) -> Iterator[str]:
    several = len({draft.author for draft in drafts}) > 1
    for draft, score in zip(drafts, scores, strict=True):
        whose = f"{draft.author}: " if several and draft.author else ""
        yield from (whose + note.message for note in score.notes if note.code != "not_scorable")


def _scored_row(entry: Entry, score: Score, reviewed: Review) -> ScoredRow:
    draft = entry.draft
    row = ScoredRow(
        entry.row,
        draft.text,
        str(draft.author) if draft.author else None,
        entry.at,
        entry.zone.key,
        time_chosen=entry.chosen,
        kind=draft.kind,
        has_media=draft.has_media,
        urls=draft.urls,
        pictures=entry.pictures,
        checks=reviewed.checks,
        warnings=[*entry.warnings, *([Check("posted_before", reviewed.repeat)] if reviewed.repeat else [])],
    )
    if not score.scorable:
        return replace(row, note=f"Not scored. {score.notes[0].message}")
    notes = ["By the general model."] if score.basis == "pooled" else []
    if draft.author and score.over_limit:
        notes.append(f"{score.over_limit:,} over the usual limit of {LIMITS[draft.author.network]} characters.")
    offered = [BestSuggestion(it.kind, it.text, to_record(it.draft), it.score, it.gain) for it in reviewed.suggestions]
    best, reworded = next(iter(offered), None), next((it for it in offered if it.draft["text"] != draft.text), None)
    return replace(
        row,
        score=score.score,
        goal=score.goal,
        forecast=score.forecast.get(score.goal),
        note=" ".join(notes),
        over_limit=score.over_limit,
        suggestion=best,
        rewording=reworded if reworded is not best else None,
    )
