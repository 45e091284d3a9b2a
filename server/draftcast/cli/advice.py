"""A draft's advice as text for a terminal."""

from collections.abc import Iterator
from textwrap import shorten

import regex

from draftcast.modelling.advice.coach import Advice
from draftcast.modelling.advice.phrases import day_of
from draftcast.posts import Draft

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
        suggestions.append(f"{each.gain:+3.0f}  {each.text}")
        if each.draft.text != draft.text:
            suggestions += [f"     > {line}".rstrip() for line in each.draft.text.splitlines()]
    words = {
        label: ", ".join(f"{it.text} ({it.effect:+.1f})" for it in advice.highlights[::sign] if it.effect * sign > 0)
        for label, sign in (("Helping", 1), ("Hurting", -1))
    }
    similar = []
    for post in advice.similar:
        similar += [f"{day_of(post.created_at)}: {post.outcome}", f"  > {shorten(post.text, 110, placeholder='…')}"]
    times = [advice.timing, *(f"{time.score:3.0f}  {time.label}" for time in advice.best_times)]
    return {
        "Suggestions": suggestions,
        "What moves the score": [f"{reason.effect:+3.0f}  {reason.text}" for reason in advice.reasons],
        "Words": [f"{label}: {listed}" for label, listed in words.items() if listed],
        "Timing": times if advice.basis == "personal" and advice.scorable else [],
        "Similar posts": similar,
    }
