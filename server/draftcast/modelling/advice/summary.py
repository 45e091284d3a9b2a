"""A score in sentences: what to expect, and how far to trust it."""

from dataclasses import dataclass
from datetime import UTC, datetime

from draftcast.modelling.advice.past import Past
from draftcast.modelling.advice.phrases import SINGULAR, counted, roughly, span_of
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.scoring.scores import Score
from draftcast.modelling.training.personal import Part
from draftcast.posts import Kind

STALE_DAYS = 30
NEAR_CERTAIN = 0.92


@dataclass(frozen=True)
class Summary:
    forecast: str | None
    response: str | None
    track_record: str | None
    history_age: str | None


def summarise(score: Score, scorer: Scorer, kind: Kind, past: Past) -> Summary:
    if not score.scorable:
        return Summary(None, None, None, None)
    part = scorer.part(kind)
    made_up = any(note.code == "made_up" for note in score.notes)
    return Summary(
        _forecast(score),
        _response(score, scorer, past),
        "Made-up posts give no track record." if made_up else _track_record(part),
        None if made_up else _history_age(part, past),
    )


def _forecast(score: Score) -> str | None:
    if (forecast := score.forecast.get(score.goal)) is None:
        return None
    low, high = roughly(forecast.low), roughly(forecast.high)
    extent = counted(high, score.goal) if low == high else f"{low:,} to {counted(high, score.goal)}"
    return f"A post like this usually gets {extent}."


def _response(score: Score, scorer: Scorer, past: Past) -> str | None:
    """Nothing where the author's posts nearly always get a response, or nearly never, and this one is no exception."""
    chance, rate = score.response_chance, past.response_rate
    if chance is None or chance >= NEAR_CERTAIN or (rate is not None and rate >= NEAR_CERTAIN and chance >= 0.8):
        return None
    counts = past.responses or (scorer.response_model.responses if scorer.response_model else [])
    response = " or ".join(SINGULAR[count] for count in counts) or "response"
    if chance <= 1 - NEAR_CERTAIN:
        return None if rate is not None and rate <= 1 - NEAR_CERTAIN else f"A {response} is unlikely."
    return f"About a {5 * round(20 * chance)}% chance of a {response}.".replace(" a 8", " an 8")


def _track_record(part: Part | None) -> str:
    if part is None:
        return "The general model has not been checked against your posts."
    record = part.track_record.summary()
    tested = f"Tested on your latest {record['posts']} posts"
    if record["verdict"] == "no_skill":
        return f"{tested}, the model did no better than chance, so it offers no tips."
    if record["verdict"] == "too_few_posts" or record["pairs"] is None:
        return f"{tested}, too few or too alike to tell how good the model is. Take its tips lightly."
    return f"{tested}: where one did twice as well as another, the model picked it {record['pairs']:.0%} of the time."


def _history_age(part: Part | None, past: Past) -> str | None:
    now = datetime.now(UTC)
    stored = (now - past.posts[-1].created_at).days if past.posts else 0
    if stored > STALE_DAYS:
        return (
            f"Your history ends {span_of(stored)} ago, so the forecast is less sure. "
            "To refresh it, import a new export or connect the account."
        )
    learned = (now - datetime.fromtimestamp(part.latest, UTC)).days if part else 0
    if learned > STALE_DAYS:
        return (
            f"The model last learned from a post of {span_of(learned)} ago, so the forecast is less sure. "
            "To refresh it, train again once your newer posts are two days old."
        )
    return None
