"""How an author's earlier posts did, for a model across authors."""

from collections.abc import Sequence

import numpy as np

from draftcast.plugin import Array, Block, Draft, Family, Post

OUTCOMES = ("responded", "replied", "reposted", "liked", "log replies", "log reposts", "log likes")
SCOPES = {
    "all posts": 0.995,
    "same kind": 0.99,
    "latest of the kind": 0.85,
}  # what is left of a post after each newer one
COLUMNS = [f"{outcome}, {scope}" for scope in SCOPES for outcome in (*OUTCOMES, "posts")] + ["reply"]
FIRST_POSTS, NEWCOMERS_KEPT = 5, 0.998  # what is expected of a newcomer follows the first posts of recent newcomers


class Standing(Family):
    """Fading averages of strictly earlier posts, with replies apart from originals."""

    name = "standing"
    label = "how your earlier posts did"
    joins_default = False

    authors_: dict[str, int]  # author → place in `sums_`, where the last place is a newcomer's
    sums_: Array  # by author, originals or replies, scope, sum or weight, and outcome
    newcomers_: Array  # by sum or weight, and outcome

    def fit(self, posts: Sequence[Post]) -> None:
        self.fit_transform(posts)

    def fit_transform(self, posts: Sequence[Post]) -> Block:
        self.authors_ = {name: at for at, name in enumerate(dict.fromkeys(str(post.author) for post in posts))}
        self.sums_ = np.zeros((len(self.authors_) + 1, 2, len(SCOPES), 2, len(OUTCOMES)), np.float32)
        self.newcomers_ = np.zeros((2, len(OUTCOMES)), np.float32)
        before = np.empty((len(posts), *self.sums_.shape[2:]), np.float32)
        newcomers = np.empty((len(posts), *self.newcomers_.shape), np.float32)
        kept = np.array(list(SCOPES.values()), np.float32)[:, None, None]
        for row, (post, outcome) in enumerate(zip(posts, _outcomes(posts), strict=True)):
            both, kind = self.sums_[self.authors_[str(post.author)]], _kind(post)
            before[row], newcomers[row] = both[kind], self.newcomers_
            if both[kind, 0, 1, 0] < FIRST_POSTS:
                self.newcomers_ = self.newcomers_ * NEWCOMERS_KEPT + outcome
            both[kind] = both[kind] * kept + outcome
            both[1 - kind, 0] = both[kind, 0]
        return _block(before, newcomers, posts)

    def transform(self, drafts: Sequence[Draft]) -> Block:
        authors = [self.authors_.get(str(draft.author), -1) for draft in drafts]
        return _block(self.sums_[authors, [_kind(draft) for draft in drafts]], self.newcomers_[None], drafts)

    def describe(self, column: str, value: float, usual: float) -> str | None:
        return None


def _kind(draft: Draft) -> int:
    return int(draft.kind != "original")


def _outcomes(posts: Sequence[Post]) -> Array:
    """For each post: its outcomes with zero for unknown, and whether each is known."""
    counts = np.array([(post.responses, post.replies, post.reposts, post.likes) for post in posts], np.float32)
    outcomes = np.hstack([np.sign(counts), np.log1p(counts[:, 1:])])
    return np.stack([np.nan_to_num(outcomes), ~np.isnan(outcomes)], axis=1)


def _block(sums: Array, newcomers: Array, drafts: Sequence[Draft]) -> Block:
    totals, weights = sums[:, :, 0], sums[:, :, 1]
    expected = newcomers[:, :1] / (newcomers[:, 1:] + 1)
    overall = (totals[:, :1] + 2 * expected) / (weights[:, :1] + 2)
    means = np.concatenate([overall, (totals[:, 1:] + 2 * overall) / (weights[:, 1:] + 2)], axis=1)
    values = np.concatenate([means, np.log1p(weights[:, :, :1])], axis=2).reshape(len(drafts), -1)
    return Block(np.column_stack([values, [_kind(draft) for draft in drafts]]), COLUMNS)
