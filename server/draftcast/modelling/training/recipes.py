"""A recipe says, as data, what a model is made of."""

import tomllib
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from draftcast.errors import InvalidInputError
from draftcast.posts import COUNTS, KINDS, Count, Goal, Kind

Scope = Literal["author", "network"]
SCOPES: tuple[Scope, ...] = get_args(Scope)
MODEL_NAMES: dict[Scope, str] = {"author": "an author's model", "network": "the response model"}


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class LearnerChoice(BaseModel):
    """The learner's name; every other key is one of its options."""

    model_config = ConfigDict(extra="allow", frozen=True)
    name: str

    @property
    def options(self) -> dict[str, Any]:
        return self.model_extra or {}


class PostChoice(_Strict):
    """Which posts count. Reposts of other people's posts and unsettled counts never do."""

    kinds: tuple[Kind, ...] = Field(default=KINDS, min_length=1)
    most_recent: int | None = Field(default=None, ge=50)
    drop_unreposted: bool = False


class Recipe(_Strict):
    name: str
    scope: Scope = "author"
    families: dict[str, dict[str, Any]] = Field(min_length=1)
    learner: LearnerChoice
    posts: PostChoice = PostChoice()
    goal: Goal | None = None  # used where the author has chosen none
    counts: tuple[Count, ...] = COUNTS  # forecast beside the goal
    pooled_prior: bool = False  # whether the pooled model's prediction is the learner's offset
    installed_families: bool = False  # whether third parties' families join


def read_recipe(path: Path) -> Recipe:
    return parse_recipe(path.read_bytes(), path.stem)


def parse_recipe(toml: bytes, name: str) -> Recipe:
    try:
        return Recipe.model_validate({"name": name} | tomllib.loads(toml.decode("utf-8-sig")))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InvalidInputError(f"Recipe '{name}' is not TOML in UTF-8: {error}") from None
    except ValidationError as error:
        problems = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        shape = 'It needs [families] with a line like `words = {}`, and [learner] with one like `name = "ridge"`'
        raise InvalidInputError(f"Recipe '{name}' is not valid. {problems}. {shape}.") from None
