"""Artzi's sentiment features, with VADER's lexicon in place of the paper's proprietary one."""

from collections.abc import Mapping

from draftcast.plugin import Draft, Measures
from draftcast_plugins.common.vocabulary import sentiment_ratings


class Sentiment(Measures):
    """The numbers of positive and of negative words."""

    name = "sentiment"
    label = "positive and negative words"
    joins_default = False

    def measure(self, draft: Draft) -> Mapping[str, float]:
        known = sentiment_ratings()
        ratings = [known[word] for word in draft.words if word in known]
        return {"positive": sum(rating > 0 for rating in ratings), "negative": sum(rating < 0 for rating in ratings)}

    def describe(self, column: str, value: float, usual: float) -> str | None:
        return f"{'More' if value > usual else 'Fewer'} {column} words than you usually use"
