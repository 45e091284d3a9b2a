"""Fit the pooled model on authors' timelines and on pairs of wordings.

    python fitting/pooled.py AUTHORS_FOLDER PAIRS.jsonl                  rewrites the shipped model
    python fitting/pooled.py AUTHORS_FOLDER PAIRS.jsonl --folds FOLDER   writes fold-K.model for K in 0-4, each
                                                                         without authors K, K+5, ... in name order

The model is linear, with two outputs. Both learn how far a post led its author's neighbouring posts, and which of
two wordings won. The first, which scores drafts, leans on the wordings; the second, the prior, on the timelines.
"""

import argparse
import dbm
import json
import sys
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

from draftcast.history.native import parse_post
from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.saving.pooled_file import save_pooled
from draftcast.modelling.training.calibration import LOGIT_PER_SPREAD, ScoreScale
from draftcast.modelling.training.pooled import PooledModel
from draftcast.modelling.training.predictor import Predictor, RecipeFitter, fit_family
from draftcast.modelling.training.recipes import Recipe
from draftcast.modelling.training.selection import log_counts, usable_posts, with_count
from draftcast.normalising import as_typed
from draftcast.plugin import Array, Draft, OfflineContext, Post, Rows, logistic
from draftcast.plugin.levels import around_level
from draftcast_plugins.default.learners.ridge import Ridge

SHIPPED = Path(__file__).parents[1] / "plugins" / "draftcast_plugins" / "default" / "pooled.model"
FOLDS = 5
POSTS_PER_AUTHOR = 3000
STRETCH = 150  # posts are compared within stretches of one timeline, so that no author's habits pass for merit
FEWEST_AUTHORS = 6  # who must use a term before it is kept
RECIPE = Recipe.model_validate(
    {
        "name": "pooled",
        "learner": {"name": "ridge"},
        "families": {
            "surface": {},
            "words": {"anonymous": True, "min_authors": FEWEST_AUTHORS, "min_posts": 15},
            "characters": {"shortest": 2, "min_authors": FEWEST_AUTHORS, "min_posts": 30, "most_terms": 50_000},
            "meaning": {},
        },
    }
)


@dataclass(frozen=True)
class Balance:
    """What one output minimises, beside the logistic loss on the pairs."""

    timelines: float  # the weight of the squared error on the timelines
    penalty: float
    sharpness: float  # log-odds that a wording wins, per unit of lead


OUTPUTS = Balance(timelines=0.05, penalty=2.5, sharpness=1.0), Balance(timelines=0.5, penalty=10.0, sharpness=2.0)


def read_timeline(path: Path) -> list[Post]:
    posts = usable_posts(parse_post(json.loads(line)) for line in path.read_text("utf-8").split("\n") if line)
    originals = with_count((post for post in posts if post.kind == "original"), "reposts")
    return [as_typed(post) for post in originals[-POSTS_PER_AUTHOR:]]


def read_pairs(path: Path) -> Batch:
    """Each winner, then its loser."""
    pairs = [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]
    return Batch([as_typed(Draft(pair[side])) for pair in pairs for side in ("ab" if pair["winner"] == "a" else "ba")])


class Evidence:
    """The timelines' leads, in spreads, and how to centre values on their stretch."""

    def __init__(self, timelines: list[list[Post]]) -> None:
        leads = [around_level(log_counts(posts, ["reposts"])[:, 0]) for posts in timelines]
        self.leads = np.concatenate([np.clip(own / own.std(), -3, 3) for own in leads])
        self.weights = np.concatenate([np.full(len(own), (1800 / len(own)) ** 0.5) for own in leads])
        self._stretches = np.cumsum(np.concatenate([np.arange(len(own)) % STRETCH == 0 for own in leads])) - 1

    def centred(self, values: Array) -> Array:
        means = np.bincount(self._stretches, values) / np.bincount(self._stretches)
        return values - means[self._stretches]


def fit_weights(
    posts: sparse.csr_array, leads_of_winners: sparse.csr_array, evidence: Evidence, balance: Balance
) -> Array:
    def loss(weights: Array) -> tuple[float, Array]:
        single = weights.astype(np.float32)
        misses = evidence.centred(posts @ single - evidence.leads)
        margins = balance.sharpness * (leads_of_winners @ single).astype(float)
        pulls = balance.timelines * evidence.weights * misses
        doubts = balance.sharpness * logistic(-margins)
        value = pulls @ misses / 2 + np.logaddexp(0, -margins).sum() + balance.penalty * weights @ weights / 2
        slope = posts.T @ pulls.astype(np.float32) - leads_of_winners.T @ doubts.astype(np.float32)
        return value, slope + balance.penalty * weights

    start = np.zeros(posts.shape[1])
    return optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60}).x


def left_out_slopes(
    timelines: list[list[Post]], posts: sparse.csr_array, leads_of_winners: sparse.csr_array
) -> tuple[float, float]:
    """Spreads per unit of the first output, and log-odds per spread between wordings, on a third left out of a fit."""
    authors, pairs = np.arange(len(timelines)) % 3 == 0, np.arange(leads_of_winners.shape[0]) % 3 == 0
    rows = authors.repeat([len(own) for own in timelines])
    seen, unseen = (Evidence(list(compress(timelines, chosen))) for chosen in (~authors, authors))
    weights = fit_weights(posts[~rows], leads_of_winners[~pairs], seen, OUTPUTS[0])
    merit = unseen.centred(posts[rows] @ weights)
    in_spreads = merit @ unseen.leads / (merit @ merit)
    margins = in_spreads * (leads_of_winners[pairs] @ weights)
    best = optimize.minimize_scalar(lambda slope: np.logaddexp(0, -slope * margins).sum(), bounds=(0, 20))
    return float(in_spreads), float(best.x)


def fit_variants(timelines: list[list[Post]], pairs: Batch, fitter: RecipeFitter) -> list[PooledModel]:
    """With every family, then without those that need a download."""
    posts, evidence = [post for own in timelines for post in own], Evidence(timelines)
    batch = fitter.batch(posts)
    blocks = {family: fit_family(family, posts, batch) for family in fitter.families()}
    variants = []
    for families in list(blocks), [family for family in blocks if not family.fingerprint()]:
        learner = Ridge()
        predictor = Predictor(families, learner, [len(blocks[each].columns) for each in families], len(OUTPUTS))
        rows = Rows(tuple(blocks[family] for family in families), batch.times)
        learner.fit_scaling(rows)
        inputs, wordings = learner.inputs(rows), learner.inputs(predictor.rows(pairs))
        leads_of_winners = wordings[::2] - wordings[1::2]
        weights = np.column_stack([fit_weights(inputs, leads_of_winners, evidence, each) for each in OUTPUTS])
        in_spreads, rewording_slope = left_out_slopes(timelines, inputs, leads_of_winners)
        weights[:, 0] *= in_spreads
        learner.weights_ = weights.astype(np.float32)
        learner.intercepts_, learner.levels_ = -(inputs @ learner.weights_).mean(axis=0), np.zeros(len(OUTPUTS))
        variants.append(
            PooledModel("", predictor, ScoreScale(0.0, LOGIT_PER_SPREAD, rewording_slope=rewording_slope), {})
        )
    return variants


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("authors", type=Path, help="a folder with a native JSON Lines file per author")
    parser.add_argument("pairs", type=Path, help="JSON Lines with the texts `a` and `b`, and `winner`")
    parser.add_argument("--folds", type=Path)
    arguments = parser.parse_args()

    timelines = [read_timeline(path) for path in sorted(arguments.authors.glob("*.jsonl"))]
    wanted = {SHIPPED: timelines}
    if arguments.folds:
        arguments.folds.mkdir(parents=True, exist_ok=True)
        wanted = {
            arguments.folds / f"fold-{fold}.model": [own for at, own in enumerate(timelines) if at % FOLDS != fold]
            for fold in range(FOLDS)
        }
    plugins, downloads = Plugins.discover(), OfflineContext().downloads
    downloads.mkdir(parents=True, exist_ok=True)
    with dbm.open(str(downloads / "fitting-vectors"), "c") as vectors:
        fitter = RecipeFitter(RECIPE, plugins, OfflineContext(cache=vectors))
        fitter.prepare()
        if fitter.missing:
            sys.exit("; ".join(fitter.missing.values()))
        pairs = read_pairs(arguments.pairs)
        for path, seen in wanted.items():
            path.write_bytes(save_pooled(fit_variants(seen, pairs, fitter), plugins))
            print(f"{path}: {len(seen)} authors, {path.stat().st_size / 1e6:.1f} MB", flush=True)


if __name__ == "__main__":
    main()
