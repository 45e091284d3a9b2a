"""Every check by name, with how to mend what it catches."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.training.recipes import Recipe
from draftcast.plugin import Editor, Family, Layout, Learner
from draftcast.testing import editor_checks, family_checks, layout_checks, learner_checks, shared_checks
from draftcast.testing.failures import FlawError, noting
from draftcast.testing.recipe_checks import RecipeSubject, recipe_trains
from draftcast.testing.subjects import subject_of


class Rule(NamedTuple):
    test: Callable[[Any], None]
    remedy: str


_SHARED = {
    "deterministic": Rule(
        shared_checks.deterministic,
        "Seed anything random (random_state=0), and take the time from draft.created_at, never from the clock.",
    ),
    "alone-or-in-batch": Rule(
        shared_checks.alone_or_in_batch,
        "Work out each row by itself. Learn means, ranges and vocabularies in `fit`, not from the batch in hand.",
    ),
    "saves-and-loads": Rule(
        shared_checks.saves_and_loads,
        "Keep all that `fit` learns in attributes that end in an underscore, such as self.weights_. No others are "
        "saved.",
    ),
    "another-process": Rule(
        shared_checks.another_process,
        "Use zlib.crc32 in place of hash(), sort a set before relying on its order, and keep what `fit` learns on "
        "self, not in the class or the module.",
    ),
    "speed": Rule(
        shared_checks.speed,
        "Drafts are scored as their author types. Load files once (functools.cache), move work into `fit`, fetch "
        "nothing while scoring, and use a smaller model.",
    ),
}
FAMILY_RULES = {
    "interface": Rule(
        family_checks.interface,
        "Return a dict of finite numbers from `measure`, or Block(values, columns) with a row per draft from "
        "`transform`, always with the same columns. A measure may be None only if `may_be_unknown` names it. "
        "A draft has no counts.",
    ),
    "odd-drafts": Rule(
        shared_checks.odd_drafts,
        "Allow for a draft with no tokens, no words or unknown fields. Where there is nothing to measure, give 0, or "
        "give None and name the measure in `may_be_unknown`.",
    ),
    "thin-history": Rule(
        shared_checks.thin_history,
        "Any count or flag of a post may be None, and a history may have no words or no responses. Skip what is "
        "unknown, and guard each division.",
    ),
    "no-leak": Rule(
        family_checks.no_leak,
        "A learner would trust a hint that drafts never have. Override `fit_transform`, and work out each post's row, "
        "any overall mean included, from the posts before it alone.",
    ),
    "reasons": Rule(
        family_checks.reasons,
        'Write reasons = {"column": ("if more than usual", "if less")}, or return a sentence or None from `describe`.',
    ),
    **_SHARED,
}
LEARNER_RULES = {
    "interface": Rule(
        learner_checks.interface,
        "Return Prediction(points), an array with a row per draft and a column per target. In `fit`, leave out a "
        "target's NaN rows. An EstimatorLearner's `estimator` returns an instance, such as Ridge(): a regressor, "
        'or for task = "chance" a classifier. Set sparse = True only if it takes sparse matrices.',
    ),
    "odd-drafts": Rule(
        shared_checks.odd_drafts,
        "An empty draft gives zeros, and a very long one values far beyond those in training. Guard each division, "
        "and clip before an exponential.",
    ),
    "thin-history": Rule(
        shared_checks.thin_history,
        "Allow for rows.offset being None, for no block of some kind, and for a target that never varies or that few "
        "posts have. Predict such a target's mean.",
    ),
    "leaves-input-alone": Rule(
        learner_checks.leaves_input_alone,
        "Other models share these arrays. Copy one before changing it: write x = x - mean, not x -= mean.",
    ),
    **_SHARED,
}
EDITOR_RULES = {
    "interface": Rule(
        editor_checks.interface,
        'Yield Edit("What to do", dataclasses.replace(draft, text=...)). Keep every link as it is, and write no '
        "mention or number that the draft lacks: `draft.tokens` tells where they are.",
    ),
    "odd-drafts": Rule(editor_checks.odd_drafts, "Allow for a draft with no tokens, no words or unknown fields."),
    "thin-history": Rule(
        editor_checks.thin_history,
        "An author may have no posts, and no similar ones. Any count or flag of a post may be None.",
    ),
    "deterministic": Rule(
        editor_checks.deterministic,
        "Edits are asked for again when they are combined. Choose nothing at random, and change nothing in `edits`.",
    ),
    "speed": Rule(editor_checks.speed, "Advice follows typing. Move work into `fit`, and fetch nothing."),
}
RECIPE_RULES = {
    "trains": Rule(
        recipe_trains,
        "Name only families and a learner that are built in, or that your distribution ships or depends on.",
    ),
}
LAYOUT_RULES = {
    "reads": Rule(
        layout_checks.reads,
        "Give each header to one field only, and leave it out of `ignored`. Positions need the text, the time and a "
        "count.",
    ),
    "leaves-others-alone": Rule(
        layout_checks.leaves_others_alone,
        "Put in each sign a header that only this tool writes. A layout without signs cannot change what a usual "
        "name means.",
    ),
}


class ConformanceError(AssertionError):
    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(problem, remedy)
        self.problem, self.remedy = problem, remedy

    def __str__(self) -> str:
        return f"{self.problem}\nTo mend it: {self.remedy}"


@dataclass(frozen=True)
class Check:
    """One check of one thing that a plugin offers. Calling it raises `ConformanceError` unless it passes."""

    name: str
    _rule: Rule = field(repr=False)
    _subject: Any = field(repr=False)

    def __str__(self) -> str:
        return f"{self._subject.name}:{self.name}"

    def __call__(self) -> None:
        __tracebackhide__ = True  # pytest then shows the message, not this code
        try:
            with noting():
                self._rule.test(self._subject)
        except FlawError as flaw:
            raise ConformanceError(str(flaw), self._rule.remedy) from flaw.__cause__


def conformance_checks(component: type[Family | Learner | Editor] | Layout, /, **options: Any) -> list[Check]:
    """For a layout, or a family, learner or editor class, installed or not, with the options of a recipe."""
    if isinstance(component, Layout):
        return [Check(name, rule, component) for name, rule in LAYOUT_RULES.items()]
    if isinstance(component, type) and issubclass(component, Editor):
        if options:
            raise TypeError("An editor takes no options, since no recipe names it.")
        return [Check(name, rule, editor_checks.EditorSubject(component)) for name, rule in EDITOR_RULES.items()]
    subject = subject_of(component, options)
    rules = FAMILY_RULES if issubclass(component, Family) else LEARNER_RULES
    return [Check(name, rule, subject) for name, rule in rules.items()]


def recipe_checks(recipe: Recipe, plugins: Plugins) -> list[Check]:
    return [Check(name, rule, RecipeSubject(recipe.name, recipe, plugins)) for name, rule in RECIPE_RULES.items()]
