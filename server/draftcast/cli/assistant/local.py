"""Answers from this machine's own data folder."""

from functools import cached_property

from pydantic_core import to_jsonable_python

from draftcast.cli.assistant.tools import Json
from draftcast.services.accounts.naming import named_author
from draftcast.services.accounts.overviews import overviews
from draftcast.services.application import Application
from draftcast.services.people.access import OWNER
from draftcast.services.writing.advising import Advisers, advice_record
from draftcast.services.writing.drafts import read_draft
from draftcast.services.writing.insights import insights
from draftcast.services.writing.rewriting import Rewriters, ranking_record
from draftcast.services.writing.scoring import Scorers


class Local:
    def __init__(self, app: Application) -> None:
        self._app = app

    def accounts(self) -> Json:
        return _plain({"authors": overviews(self._app, OWNER)})

    def findings(self, author: str) -> Json:
        return _plain(insights(self._app, named_author(self._app, author)))

    def ask(self, route: str, body: Json) -> Json:
        advisers = self._advisers
        if route == "compare":
            return _plain(advisers.compare(read_draft(self._app, body["a"]), read_draft(self._app, body["b"])))
        draft = read_draft(self._app, body)
        if route == "advice":
            return _plain(advice_record(advisers.advise(draft)))
        if route == "rewrites":
            return _plain(ranking_record(Rewriters(advisers).judge(draft, body["candidates"])))
        return _plain(advisers.scorers.score([draft])[0])

    @cached_property
    def _advisers(self) -> Advisers:
        """Made on first use, since clients give a server little time to start."""
        self._app.prepare()
        return Advisers(Scorers(self._app))


def _plain(result: object) -> Json:
    plain: Json = to_jsonable_python(result)
    return plain
