"""Short-lived hot words as a feature, from Sun and Chan's future work."""

from collections.abc import Mapping, Sequence

from draftcast.plugin import STOP_WORDS, Draft, Measures, Post
from draftcast_plugins.sun_chan.bursts import is_hot, times_of_use


class HotWords(Measures):
    """How many of a draft's words, hashtags and mentions are in a burst of use in the week before it."""

    name = "hot-words"
    label = "words that are hot for you this week"
    joins_default = False

    times_: list[float]
    uses_: dict[str, list[float]]

    def fit(self, posts: Sequence[Post]) -> None:
        self.times_ = [post.created_at.timestamp() for post in posts]
        self.uses_ = times_of_use(self.times_, (_entities(post.draft) for post in posts))

    def measure(self, draft: Draft) -> Mapping[str, float]:
        now = draft.created_at.timestamp()
        return {"hot_words": sum(is_hot(self.uses_.get(entity, ()), self.times_, now) for entity in _entities(draft))}

    def describe(self, column: str, value: float, usual: float) -> str | None:
        return "It picks up a subject that you have posted on a lot this week" if value else None


def _entities(draft: Draft) -> list[str]:
    return sorted({*draft.words, *draft.hashtags, *draft.mentions} - STOP_WORDS)
