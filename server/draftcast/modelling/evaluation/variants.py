"""The recipes to compare, by name. The first is the baseline."""

from collections.abc import Mapping, Sequence

from draftcast.errors import InvalidInputError, UnavailableError
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.recipes import LearnerChoice, Recipe
from draftcast.plugin import Context, OfflineContext


def vary(recipe: Recipe, plugins: Plugins, added: Sequence[str], removed: Sequence[str]) -> dict[str, Recipe]:
    """The recipe, then a variant for each family or learner added or removed.

    Installing a family may already have added it, so the baseline goes without every family in `added`.
    """
    if both := set(added) & set(removed):
        raise InvalidInputError(f"'{both.pop()}' is in both --with and --without. Either one measures it.")
    whole = RecipeFitter(recipe, plugins, OfflineContext()).options
    families = {name: options for name, options in whole.items() if name not in added}
    lacking = [name for name in added if name in whole]
    baseline = with_families(recipe, families)
    variants = {f"{recipe.name} without {', '.join(lacking)}" if lacking else recipe.name: baseline}
    for name in added:
        if plugins.find(name).kind == "family":
            variants[f"with {name}"] = with_families(baseline, families | {name: whole.get(name, {})})
        elif plugins.find(name).kind == "editor":
            raise InvalidInputError(f"'{name}' is an editor, and changes no model. `draftcast score` shows its edits.")
        else:
            variants[f"with {name}"] = _with_learner(baseline, LearnerChoice(name=name))
    for name in removed:
        plugins.find(name)
        if name in families:
            variants[f"without {name}"] = with_families(baseline, {k: v for k, v in families.items() if k != name})
        elif name == recipe.learner.name:
            variants[f"without {name}"] = _with_learner(baseline, plugins.recipe("default", recipe.scope).learner)
        else:
            raise InvalidInputError(f"Recipe '{recipe.name}' does not use '{name}'. Try --with {name}.")
    return variants


def with_families(recipe: Recipe, families: Mapping[str, object]) -> Recipe:
    """These alone, whatever else is installed."""
    if not families:
        raise InvalidInputError(f"That would leave recipe '{recipe.name}' with no family.")
    return recipe.model_copy(update={"families": dict(families), "installed_families": False})


def prepared(variants: Mapping[str, Recipe], plugins: Plugins, context: Context) -> dict[str, RecipeFitter]:
    """Refuses where a family that sets a variant apart is unavailable, since it would seem to change nothing."""
    fitters = {name: RecipeFitter(recipe, plugins, context) for name, recipe in variants.items()}
    for fitter in fitters.values():
        fitter.prepare()
        for family, why in fitter.missing.items():
            if any(family not in other.options for other in fitters.values()):
                raise UnavailableError(f"'{family}' cannot be judged. {why}")
    return fitters


def _with_learner(recipe: Recipe, learner: LearnerChoice) -> Recipe:
    if learner.name == recipe.learner.name:
        raise InvalidInputError(
            f"Recipe '{recipe.name}' learns with '{learner.name}' already. Name another learner in --with to compare."
        )
    return recipe.model_copy(update={"learner": learner})
