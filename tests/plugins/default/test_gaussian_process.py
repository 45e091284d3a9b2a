"""The learner, with all that it folds away for speed, against the textbook's formulas in double precision."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from draftcast.plugin import Block, Rows
from draftcast_plugins.default.learners import gaussian_process as constants
from draftcast_plugins.default.learners.gaussian_process import GaussianProcess
from draftcast_plugins.default.learners.kernels import EVEN_SHARE

KNOWN, NEW, DAY = 50, 8, 86400.0
WEIGHTS = np.array([4.0, 1.0, 2.5])


def made_up_rows(seed):
    chance, count = np.random.default_rng(seed), KNOWN + NEW
    measures, circumstances = chance.normal(size=(count, 3)), chance.normal(size=(count, 2))
    measures[-1], circumstances[-2] = 9, 0
    vectors = chance.normal(0.4, 1, (count, 6))
    vectors[[3, -3]] = 0
    terms = (chance.random((count, 300)) < np.linspace(0.2, 0, 300) ** 2) * chance.random((count, 300))
    blocks = (
        Block(measures, "abc", weights=WEIGHTS),
        Block(circumstances, "de", weights=np.array([1.0, 3.0]), often_unknown=True),
        Block(vectors, "fghijk", "embedding"),
        Block(sparse.csr_array(terms), ["term"] * 300, "terms"),
    )
    times = DAY * np.cumsum(chance.exponential(1, count) ** 3)
    lift = 0.4 * measures[:KNOWN, 0] + 0.3 * circumstances[:KNOWN, 1] + chance.normal(0, 0.4, KNOWN)
    targets = np.log1p(np.floor(np.exp(lift[:, None] + [3, 0, 2])))
    targets[7, 0] = 12  # gone viral
    targets[:20, 2] = np.nan
    return Rows(blocks, times, chance.normal(0, 0.3, count)), targets


def unit(vector):
    return vector / max(np.linalg.norm(vector), 1e-9)


def described(rows):
    """Each row's format, meaning and prior."""
    measures, _, vectors, _ = (block.values for block in rows.blocks)
    seen, prior = measures[:KNOWN], rows.offset - rows.offset[:KNOWN].mean()
    scaled = (measures.clip(seen.min(0), seen.max(0)) - seen.mean(0)) * WEIGHTS / constants.TYPICAL_MEASURES**0.5
    own = constants.OWN_SUBJECT * np.mean([unit(vector) for vector in vectors[:KNOWN]], axis=0)
    variances, axes = np.linalg.eigh(np.cov([unit(vector) for vector in vectors[:KNOWN]], rowvar=False))
    stretch = axes @ np.diag((variances + EVEN_SHARE * variances.mean()) ** constants.AXIS_POWER) @ axes.T
    meanings = np.array([unit((unit(vector) - own) @ stretch) * vector.any() for vector in vectors])
    nearest = np.array([max([0, *meanings[: min(at, KNOWN)] @ meanings[at]]) for at in range(len(rows))])
    judged = nearest[constants.FIRST_POSTS : KNOWN]
    novelty = constants.NOVELTY_WEIGHT * (judged.mean() - nearest.clip(judged.min(), judged.max()))
    novelty[: constants.FIRST_POSTS] = 0
    return np.column_stack([scaled, novelty, prior]), meanings, prior


def reference(model, rows, target):
    """The new rows' points and merits."""
    formats, meanings, prior = described(rows)
    circumstances, terms = rows.blocks[1].values * rows.blocks[1].weights, rows.blocks[3].values.toarray()
    days = rows.times / DAY
    span = max(days[KNOWN - 1] - days[0], constants.LEAST_SPAN_DAYS)

    def fading(one, other, lifetime):
        return np.exp(-abs(one - other) / lifetime)

    def content(one, other):
        """A new row's content is judged as of the latest post."""
        moments = days[min(one, KNOWN - 1)], days[other]
        lasting, hot = (fading(*moments, spans * span) for spans in (constants.LEVEL_SPANS, constants.HOT_SPANS))
        format_ = np.exp(-constants.MEASURE_SHARPNESS * np.sum((formats[one] - formats[other]) ** 2))
        meaning = np.exp(constants.MEANING_SHARPNESS * (meanings[one] @ meanings[other] - 1))
        return (
            (model.meaning + model.meaning_drift * lasting + model.hot_subjects * hot) * meaning
            + (model.format + model.format_drift * lasting + model.meaning_in_format * meaning) * format_
            + model.format * formats[one] @ formats[other]
            + model.prior_doubt * prior[one] * prior[other]
            + model.terms * terms[one] @ terms[other] / max(np.sum(terms[:KNOWN] ** 2) / KNOWN, 1)
        )

    def level(one, other):
        return 1 + model.level * fading(days[one], days[other], constants.LEVEL_SPANS * span)

    def burst(one, other):
        return model.bursts * fading(days[one], days[other], constants.BURST_DAYS)

    seen, new = np.flatnonzero(~np.isnan(target)), range(KNOWN, KNOWN + NEW)

    def table(part, ones):
        return np.array([[part(one, other) for other in seen] for one in ones])

    leads = target[seen] - np.median(target[seen])  # so few posts are all each other's neighbours
    counts = target[seen] - np.maximum(leads - np.quantile(leads, 0.97, method="lower") - constants.VIRAL_LEAD, 0)
    near_zero = round(np.exp(-counts).mean() * 4) / 4
    noise = model.noise * (1 + model.old_noise * (1 - seen / (KNOWN - 1))) + model.count_noise * near_zero
    kernel = table(content, seen) + table(level, seen) + table(burst, seen) + np.diag(noise)
    surprises = (counts - counts.mean()) / counts.std() - model.prior_weight * prior[seen]
    duals = np.linalg.solve(kernel, surprises)
    linear = model.circumstances * circumstances @ circumstances[seen].T
    added = linear[new] @ np.linalg.solve(kernel + linear[seen], surprises)
    merit = counts.std() * (table(content, new) @ duals + model.prior_weight * prior[new] + added)
    return counts.mean() + counts.std() * table(level, new) @ duals + merit, merit


@pytest.mark.parametrize(
    ("seed", "options"), [(0, {}), (1, {"noise": 0.1, "bursts": 0.6, "circumstances": 0.2, "prior_doubt": 1.0})]
)
def test_it_predicts_what_the_formulas_give(seed, options, monkeypatch):
    monkeypatch.setattr(constants, "BAND", 16)
    (rows, targets), model = made_up_rows(seed), GaussianProcess(**options)
    model.fit(rows.take(slice(KNOWN)), targets)
    prediction = model.predict(rows.take(slice(KNOWN, None)))
    for column, target in enumerate(targets.T):
        points, merit = reference(model, rows, target)
        assert np.ptp(merit) > 0.2
        assert prediction.merit[:, column] == pytest.approx(merit, abs=2e-3)
        assert prediction.points[:, column] == pytest.approx(points, abs=2e-3)


def test_a_draft_whose_circumstances_are_unknown_is_judged_as_if_they_had_never_been_measured():
    rows, targets = made_up_rows(2)
    rows.blocks[1].values[KNOWN:] = 0
    points = []
    for given in rows, replace(rows, blocks=(rows.blocks[0], *rows.blocks[2:])):
        model = GaussianProcess()
        model.fit(given.take(slice(KNOWN)), targets)
        points.append(model.predict(given.take(slice(KNOWN, None))).points)
    assert points[0] == pytest.approx(points[1], abs=1e-5)


def test_the_covariance_of_an_authors_results_is_the_same_however_it_is_banded(monkeypatch):
    rows, targets = made_up_rows(3)
    whole = GaussianProcess().covariance(rows.take(slice(KNOWN)), targets[:, 0])
    monkeypatch.setattr(constants, "BAND", 7)
    assert GaussianProcess().covariance(rows.take(slice(KNOWN)), targets[:, 0]) == pytest.approx(whole.T, abs=1e-4)
    assert np.linalg.eigvalsh(whole).min() >= GaussianProcess().noise
