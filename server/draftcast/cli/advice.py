"""A draft's advice as text for a terminal."""

from collections.abc import Iterator

import regex

from draftcast.modelling.advice.coach import Advice
from draftcast.modelling.advice.evidence import BestPost
from draftcast.modelling.advice.phrases import day_of
from draftcast.posts import Draft

LINE = 110  # characters of a past post
_CONTROLS = regex.compile(r"[^\P{Cc}\n]")  # a stored post must not steer the terminal


def in_words(advice: Advice, draft: Draft) -> str:
    paragraphs = ["\n".join(_verdict(advice, draft))]
    for title, lines in _sections(advice, draft).items():
        if lines:
            paragraphs.append("\n  ".join([title, *lines]))
    return _CONTROLS.sub("", "\n\n".join(paragraphs))


def _verdict(advice: Advice, draft: Draft) -> Iterator[str]:
    if advice.scorable:
        kind = {"original": "posts", "reply": "replies", "thread": "thread posts"}[draft.kind]
        whose = f"your recent {kind}" if advice.basis == "personal" else "posts, by the general model"
        yield f"Likely to beat {min(max(advice.score, 1), 99):.0f}% of {whose} (judged on {advice.goal})."
        yield "A score predicts reach, not truth or worth."
    yield from filter(None, vars(advice.summary).values())
    yield from (note.message for note in advice.notes)
    if advice.repeat:
        yield advice.repeat
    yield from (check.text for check in advice.checks)


def _sections(advice: Advice, draft: Draft) -> dict[str, list[str]]:
    suggestions = []
    for each in advice.suggestions:
        suggestions += [f"{each.gain:+3.0f}  {each.text}", f"     {each.evidence}"]
        if each.draft.text != draft.text:
            suggestions += [f"     > {line}".rstrip() for line in each.draft.text.splitlines()]
    words = {
        label: ", ".join(f"{it.text} ({it.effect:+.1f})" for it in advice.highlights[::sign] if it.effect * sign > 0)
        for label, sign in (("Helping", 1), ("Hurting", -1))
    }
    similar = []
    for post in advice.similar:
        similar += [f"{day_of(post.created_at)}: {post.outcome}", f"  > {_shortened(post.text)}"]
    times = [advice.timing, *(f"{time.score:3.0f}  {time.label}" for time in advice.best_times)]
    return {
        "Suggestions": suggestions,
        "From your record": [line for each in advice.pointers for line in (each.text, *_example(each.example))],
        "What moves the score": [f"{reason.effect:+3.0f}  {reason.text}" for reason in advice.reasons],
        "Words": [f"{label}: {listed}" for label, listed in words.items() if listed],
        "Timing": times if advice.basis == "personal" and advice.scorable else [],
        "Similar posts": similar,
    }


def _example(post: BestPost | None) -> list[str]:
    if post is None:
        return []
    return [f"  Your best example, of {day_of(post.created_at)}: {post.outcome}", f"  > {_shortened(post.text)}"]


def _shortened(text: str) -> str:
    """Not by words, since some scripts have no spaces."""
    line = " ".join(text.split())
    return line if len(line) <= LINE else f"{line[:LINE].rstrip()}…"
