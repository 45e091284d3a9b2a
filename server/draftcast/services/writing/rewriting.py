"""Rewrites of a draft, from the admin's language model or from the caller, judged and ranked."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

from draftcast.errors import InvalidInputError, TooLargeError, UnavailableError
from draftcast.history.native import to_record
from draftcast.history.values import parse_draft_text
from draftcast.modelling.advice.trials import Trial
from draftcast.modelling.rewrites.prompt import Conversation, allowance, conversations, post_in
from draftcast.modelling.rewrites.ranking import Ranking, Rejection, rank
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.posts import Draft
from draftcast.services.people.access import OWNER, Access
from draftcast.services.writing.advising import Advisers
from draftcast.services.writing.checker import checker
from draftcast.services.writing.language_model import LanguageModel

MOST_CHARACTERS = 1000  # of a draft: about as much as the guard's model reads beside a rewrite
MOST_CANDIDATES, MOST_CANDIDATE_CHARACTERS = 100, 60_000  # in one request
MOST_WAITING = 2  # for the language model, in one process: half a web worker's threads
MOST_AT_ONCE = 3  # requests, with those that only judge: one thread is always left
CUT_OFF = "The language model did not finish it."


class Rewriters:
    def __init__(self, advisers: Advisers) -> None:
        self._advisers, self._scorers = advisers, advisers.scorers
        self._turns = threading.BoundedSemaphore(MOST_WAITING)
        self._places = threading.BoundedSemaphore(MOST_AT_ONCE)

    def judge(self, draft: Draft, candidates: Sequence[str], access: Access = OWNER) -> Ranking:
        """Asks no language model."""
        _check_draft(draft)
        if len(candidates) > MOST_CANDIDATES or sum(map(len, candidates)) > MOST_CANDIDATE_CHARACTERS:
            raise TooLargeError(
                f"Send at most {MOST_CANDIDATES} candidates, of {MOST_CANDIDATE_CHARACTERS:,} characters in all."
            )
        texts = [*map(parse_draft_text, candidates)]
        with _one_of(self._places, "The check of rewrites"):
            return self._rank(draft, texts, access)

    def rewrite(self, draft: Draft, access: Access = OWNER) -> Ranking:
        """Sends the draft, and a few of its author's posts, to the language model."""
        _check_draft(draft)
        asked = self._scorers.use([draft], access, lambda scorer, own: self._conversations(scorer, own[0]))
        model = LanguageModel.of(self._scorers.app.settings)
        with (
            _one_of(self._turns, f"The language model at {model.server}"),
            _one_of(self._places, "The check of rewrites"),
        ):
            checker(self._scorers.app.settings)  # without which the answers would be paid for and not shown
            answers = model.answers(asked, allowance(draft))
            cut_off = {post_in(answer.text, draft)[: 3 * MOST_CHARACTERS]: answer.cut_off for answer in answers}
            ranking = self._rank(draft, [parse_draft_text(text) for text, cut in cut_off.items() if not cut], access)
        unfinished = [Rejection(text, CUT_OFF) for text, cut in cut_off.items() if cut]
        return replace(ranking, rejected=ranking.rejected + unfinished)

    def _rank(self, draft: Draft, texts: Sequence[str], access: Access) -> Ranking:
        follows = checker(self._scorers.app.settings).chance
        return self._scorers.use([draft], access, lambda scorer, own: rank(scorer, own[0], texts, follows))

    def _conversations(self, scorer: Scorer, draft: Draft) -> list[Conversation]:
        if why := scorer.why_unscored(draft):
            raise InvalidInputError(f"Rewrites of this draft could not be ranked. {why.message}")
        past, trial = self._advisers.past(scorer, draft), Trial(scorer, draft)
        return conversations(draft, past, past.likeness(trial.batch.drafts[0], trial))


def ranking_record(ranking: Ranking) -> dict[str, Any]:
    """As the API and `rewrite --json` give it: each rewrite's draft is a record that can be sent back."""
    rewrites = [vars(each) | {"draft": to_record(each.draft)} for each in ranking.rewrites]
    return asdict(replace(ranking, rewrites=[])) | {"rewrites": rewrites}


@contextmanager
def _one_of(places: threading.BoundedSemaphore, who: str) -> Iterator[None]:
    if not places.acquire(blocking=False):
        raise UnavailableError(f"{who} is busy with other drafts. Try again shortly.")
    try:
        yield
    finally:
        places.release()


def _check_draft(draft: Draft) -> None:
    if len(draft.text) > MOST_CHARACTERS:
        raise TooLargeError(
            f"A draft of over {MOST_CHARACTERS:,} characters is too long to rewrite. Take a part of it."
        )
    if not draft.text.strip():
        raise InvalidInputError("The draft has no text to rewrite.")
