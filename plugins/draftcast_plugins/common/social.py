"""Artzi's social features: the size of the author's audience."""

from collections.abc import Mapping, Sequence
from math import log1p
from statistics import median

from draftcast.plugin import Draft, Measures, Post

SIZES = ("followers", "following")


class Social(Measures):
    """Followers, following and their ratio, as logarithms.

    A draft that gives no size takes its author's latest; failing that, the typical author's, marked unknown.
    """

    name = "social"
    label = "the size of your audience"
    joins_default = False

    latest_: dict[str, dict[str, int]]  # size → author → value
    typical_: dict[str, float]

    def fit(self, posts: Sequence[Post]) -> None:
        authored = [post for post in posts if post.author]
        self.latest_ = {
            size: {str(post.author): value for post in authored if (value := getattr(post, size)) is not None}
            for size in SIZES
        }
        self.typical_ = {size: median(known.values() or [0]) for size, known in self.latest_.items()}

    def measure(self, draft: Draft) -> Mapping[str, float]:
        values: dict[str, float] = {}
        for size in SIZES:
            given = getattr(draft, size)
            known = self.latest_[size].get(str(draft.author)) if given is None else given
            values[size] = log1p(self.typical_[size] if known is None else known)
            values[f"{size} unknown"] = known is None
        return values | {"ratio": values["followers"] - values["following"]}

    def describe(self, column: str, value: float, usual: float) -> str | None:
        more = "more" if value > usual else "fewer"
        return {
            "followers": f"You have {more} followers than before",
            "following": f"You follow {more} accounts than before",
            "ratio": f"You have {more} followers for each account that you follow",
        }.get(column)
