"""account.json, from Draftcast's download of everything about an account."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from draftcast.errors import InvalidInputError, TooLargeError
from draftcast.history.files.inputs import Input
from draftcast.history.findings import BACKDATED, DELETED, EDITED, Account, Choices, Finding, Recognised, Withdrawn
from draftcast.history.handles import parse_author
from draftcast.posts import Goal, Network

MAX_BYTES = 50 << 20
_Name = Field(default=None, pattern=r"^[^\x00]*$")
_Count = Field(default=None, ge=0, lt=2**63)
_Amount = Annotated[float, Field(ge=0, lt=2**63)]


class _Account(BaseModel):
    network: Network
    handle: str
    account_id: str | None = _Name
    goal: Goal | None = None
    time_zone: str = "UTC"
    made_up: bool
    recipe: str | None = _Name


class _Reading(BaseModel):
    day: date
    followers: int | None = _Count
    following: int | None = _Count


class _Range(BaseModel):
    low: _Amount
    typical: _Amount
    high: _Amount


class _Forecast(BaseModel):
    score: float = Field(ge=0, le=100)
    basis: Literal["personal", "pooled"]
    goal: Goal
    forecast: dict[Goal, _Range]
    held_out: bool
    made_at: AwareDatetime = Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))


class _File(BaseModel):
    account: _Account
    posts_left_out: frozenset[str] = frozenset()
    posts_withdrawn: dict[str, str] = {}
    audience: list[_Reading] = []
    forecasts: dict[Annotated[str, Field(pattern=r"^[^\x00]*$")], _Forecast] = {}


def read_account(file: Input) -> Iterator[Finding]:
    if len(content := file.head(MAX_BYTES + 1)) > MAX_BYTES:
        raise TooLargeError(f"It has more than {MAX_BYTES:,} bytes. Import posts.jsonl alone.")
    try:
        saved = _File.model_validate_json(content)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"])) or "Its JSON"
        raise InvalidInputError(f"{where} is not as Draftcast wrote it. Import posts.jsonl alone.") from None
    account = saved.account
    author = parse_author(f"{account.network}:{account.handle}")
    yield Recognised(file.name, "Draftcast account")
    if account.account_id:
        yield Account(author, account.account_id)
    for post_id, reason in saved.posts_withdrawn.items():
        yield Withdrawn(author, post_id.replace("\0", ""), reason if reason in (EDITED, BACKDATED) else DELETED)
    audience = [reading.model_dump() for reading in saved.audience]
    forecasts = {key: forecast.model_dump() for key, forecast in saved.forecasts.items()}
    chosen = account.goal, account.time_zone, account.made_up, account.recipe, saved.posts_left_out
    yield Choices(author, *chosen, audience, forecasts)
