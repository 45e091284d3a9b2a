"""What a plan may leave unsaid. Each refusal carries the choices, for a page to offer."""

from collections.abc import Sequence

from draftcast.errors import InvalidInputError
from draftcast.history.questions import ColumnsError
from draftcast.history.values import shown

MOST_LISTED = 60


class PlanColumnsError(ColumnsError):
    def __init__(self, problem: str, fields: Sequence[str], headers: Sequence[str]) -> None:
        names = [name for name in headers if name]
        super().__init__(f"{problem} The columns are: {', '.join(repr(name[:60]) for name in names[:MOST_LISTED])}.")
        self.question = {"fields": list(fields), "headers": names}


class AccountsNeededError(InvalidInputError):
    code = "accounts_needed"

    def __init__(self, names: Sequence[str]) -> None:
        first, *others = map(shown, names[:MOST_LISTED])
        super().__init__(f"Which account is {', and which '.join([first, *others])}?")
        self.names = list(names[:MOST_LISTED])
        self.question = {"names": self.names}


class ZoneNeededError(InvalidInputError):
    code = "time_zone_needed"

    def __init__(self, name: str) -> None:
        super().__init__(f"Which time zone is {shown(name)}?")
        self.question = {"zones": [name]}
