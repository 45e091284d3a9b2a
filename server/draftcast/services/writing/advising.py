"""Advice on a draft, and the comparison of two, from the stored models and posts."""

import weakref
from dataclasses import asdict, dataclass, replace
from typing import Any

from draftcast.errors import InvalidInputError
from draftcast.history.native import to_record
from draftcast.modelling.advice.coach import Advice, advise
from draftcast.modelling.advice.comparison import Comparison, compare
from draftcast.modelling.advice.past import Past
from draftcast.modelling.insights.findings import LATEST_POSTS
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.posts import Draft
from draftcast.services.cache import SizedCache
from draftcast.services.people.access import OWNER, Access
from draftcast.services.writing.scoring import Scorers
from draftcast.store.authors import find_author
from draftcast.store.posts import author_posts

CACHE_BYTES = 64 << 20  # about eight authors with full histories


@dataclass(frozen=True)
class _Entry:
    past: Past
    revision: int
    models: list["weakref.ref[Any]"]  # that it was digested with


class Advisers:
    def __init__(self, scorers: Scorers) -> None:
        self.scorers = scorers
        self.cache: SizedCache[_Entry] = SizedCache(CACHE_BYTES)

    def advise(self, draft: Draft, access: Access = OWNER) -> Advice:
        return self.scorers.use([draft], access, lambda scorer, own: advise(scorer, self.past(scorer, own[0]), own[0]))

    def compare(self, draft: Draft, other: Draft, access: Access = OWNER) -> Comparison:
        if (draft.author, draft.kind) != (other.author, other.kind):
            raise InvalidInputError("Give both drafts the same author, and make them the same kind of post.")
        if abs(draft.created_at - other.created_at).total_seconds() < 1:  # both defaulted to now
            other = replace(other, created_at=draft.created_at)
        return self.scorers.use([draft, other], access, lambda scorer, both: compare(scorer, *both))

    def past(self, scorer: Scorer, draft: Draft) -> Past:
        """The posts of the draft's author and kind, read again whenever they or the models have changed."""
        with self.scorers.app.database.read() as connection:
            author = find_author(connection, draft.author) if draft.author else None
            if author is None:
                return Past(scorer, draft.kind, (), self.scorers.app.plugins.editors())
            models = [model for model in (scorer.pooled, scorer.personal) if model]
            entry = self.cache.get((author.id, draft.kind))
            if entry and entry.revision == author.revision and [id(it()) for it in entry.models] == [*map(id, models)]:
                return entry.past
            posts = author_posts(connection, author, kind=draft.kind, latest=LATEST_POSTS)
        past = Past(scorer, draft.kind, posts, self.scorers.app.plugins.editors())
        self.cache.put((author.id, draft.kind), _Entry(past, author.revision, [*map(weakref.ref, models)]), past.size)
        return past


def advice_record(advice: Advice) -> dict[str, Any]:
    """As the API and `score --json` give it: each suggestion's draft is a record that can be sent back."""
    suggestions = [asdict(each) | {"draft": to_record(each.draft)} for each in advice.suggestions]
    return asdict(replace(advice, suggestions=[])) | {"suggestions": suggestions}
