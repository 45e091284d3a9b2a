"""An author's findings as the grounds for a piece of advice."""

from dataclasses import dataclass
from datetime import datetime

from draftcast.modelling.advice.phrases import counted, more_or_fewer
from draftcast.modelling.insights.findings import Findings, Key
from draftcast.normalising import as_typed
from draftcast.posts import Draft, Kind

NOUNS: dict[Kind, str] = {"original": "posts", "reply": "replies", "thread": "later parts of threads"}


@dataclass(frozen=True)
class BestPost:
    text: str
    created_at: datetime
    outcome: str


def sentence_on(key: Key, findings: Findings, kind: Kind) -> str:
    group, name = key
    effect = findings.effects[key]
    term = name if group == "hashtags" else f"“{name}”"
    which = findings.formats.named(name).posts if group == "formats" else f"with {term}"
    return f"Your {NOUNS[kind]} {which} get {more_or_fewer(effect.ratio, findings.goal)} ({effect.posts:,} posts)."


def best_posts(key: Key, findings: Findings) -> list[BestPost]:
    """On the finding's better side: with the trait if it helps, else without."""
    return [BestPost(it.text, it.created_at, counted(it.count, findings.goal)) for it in findings.examples.get(key, ())]


def sureness(key: Key, findings: Findings) -> float:
    """The end of its interval that is nearer to no effect."""
    effect = findings.effects[key]
    return max(effect.low, 1 / effect.high)


def traits_changed(edited: Draft, typed: Draft, findings: Findings) -> dict[Key, int]:
    """Each trait that an edit adds or removes: 1 where the record favours that, and -1 where it goes against it."""
    before, after = findings.traits_in(typed), findings.traits_in(as_typed(edited))
    return {key: findings.leaning(key) * (1 if key in after else -1) for key in before ^ after if findings.leaning(key)}
