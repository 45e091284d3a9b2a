"""What one plugin offers through the hooks. Each usual mistake gets an error that says how to mend it."""

import hashlib
import os
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import MISSING, Field, fields
from functools import partial
from pathlib import Path
from typing import Any

import pluggy

from draftcast.modelling.training.recipes import Recipe, read_recipe
from draftcast.plugin import Editor, Family, Layout, Learner, hooks
from draftcast.plugin.component import Component

Pluggable = type[Family | Learner | Editor]
Offer = Pluggable | Recipe | Layout

BASES: dict[str, Pluggable] = {"family": Family, "learner": Learner, "editor": Editor}  # what a plugin may offer
_NAME = re.compile(r"\w[\w.-]*")


def offered_by(plugin: object) -> list[Offer]:
    manager = pluggy.PluginManager("draftcast")  # of its own, so that a misspelt hook spoils no other plugin
    manager.add_hookspecs(hooks)
    manager.register(plugin)
    manager.check_pending()
    if not manager.get_hookcallers(plugin):
        raise TypeError(f"it has no hook. Name a module in which @hookimpl marks {' or '.join(_HOOKS)}")
    offers: list[Offer] = []
    for hook, read in _HOOKS.items():
        caller = getattr(manager.hook, hook)
        offered = next(iter(caller()), None) if caller.get_hookimpls() else []
        if isinstance(offered, str) or not isinstance(offered, Iterable):
            raise TypeError(f"{hook} must return a list, not {offered!r}")
        offers += [read(hook, each) for each in offered]
    return offers


def kind_of(offer: Offer) -> str:
    if isinstance(offer, Recipe | Layout):
        return "recipe" if isinstance(offer, Recipe) else "layout"
    return next(kind for kind in BASES if issubclass(offer, BASES[kind]))


def _subclass(base: Pluggable, hook: str, offered: object) -> Pluggable:
    if not (isinstance(offered, type) and issubclass(offered, base)):
        raise TypeError(f"{hook} must return subclasses of {base.__name__} themselves, not {offered!r}")
    return well_declared(offered)


def _recipe(hook: str, offered: object) -> Recipe:
    if not isinstance(offered, str | os.PathLike):
        raise TypeError(f"{hook} must return the paths of TOML files, not {offered!r}")
    recipe = read_recipe(Path(offered))
    if not _NAME.fullmatch(recipe.name):
        raise TypeError(f"the recipe '{recipe.name}' needs a name of letters, digits and hyphens")
    return recipe


def _layout(hook: str, offered: object) -> Layout:
    if not isinstance(offered, Layout):
        raise TypeError(f"{hook} must return instances of Layout, not {offered!r}")
    if not _NAME.fullmatch(offered.name):
        raise TypeError(f"the layout '{offered.name}' needs a name of letters, digits and hyphens")
    return offered


_HOOKS: dict[str, Callable[[str, object], Offer]] = {  # each with what checks one item of its list
    "draftcast_families": partial(_subclass, Family),
    "draftcast_learners": partial(_subclass, Learner),
    "draftcast_editors": partial(_subclass, Editor),
    "draftcast_recipes": _recipe,
    "draftcast_layouts": _layout,
}


def well_declared(component: Pluggable) -> Pluggable:
    name = getattr(component, "name", None)
    if not (isinstance(name, str) and name):
        raise TypeError(f'{component.__name__} has no name. Add a line such as name = "my-idea" to the class')
    for option in option_fields(component):
        if default_of(option) is MISSING:
            raise TypeError(
                f"the option '{option.name}' of {component.__name__} has no default. "
                f"Give it one, or call it '{option.name}_' if `fit` sets it"
            )
    return component


def option_fields(component: type[Component] | Component) -> tuple["Field[Any]", ...]:
    return fields(component)  # type: ignore[arg-type]


def default_of(option: "Field[Any]") -> Any:
    return option.default if option.default_factory is MISSING else option.default_factory()


def code_digest(module: str) -> str:
    """Of the Python files of the imported module's top package, since an author's edits come with no new release."""
    top = sys.modules[module.partition(".")[0]]
    files = [file for folder in getattr(top, "__path__", ()) for file in sorted(Path(folder).rglob("*.py"))]
    files = files or [Path(str(top.__file__))]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files if file.is_file())).hexdigest()[:8]
