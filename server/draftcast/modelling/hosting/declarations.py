"""What one plugin offers through the hooks. Each usual mistake gets an error that says how to mend it."""

import hashlib
import sys
from collections.abc import Iterable
from dataclasses import MISSING, Field, fields
from pathlib import Path
from typing import Any

import pluggy

from draftcast.plugin import Family, Learner, hooks
from draftcast.plugin.component import Component

Pluggable = type[Family | Learner]

HOOKS: dict[str, Pluggable] = {"draftcast_families": Family, "draftcast_learners": Learner}


def offered_by(plugin: object) -> list[Pluggable]:
    manager = pluggy.PluginManager("draftcast")  # of its own, so that a misspelt hook spoils no other plugin
    manager.add_hookspecs(hooks)
    manager.register(plugin)
    manager.check_pending()
    if not manager.get_hookcallers(plugin):
        raise TypeError(f"it has no hook. Name a module in which @hookimpl marks {' or '.join(HOOKS)}")
    components = []
    for hook, base in HOOKS.items():
        caller = getattr(manager.hook, hook)
        offered = next(iter(caller()), None) if caller.get_hookimpls() else []
        if not isinstance(offered, Iterable):
            raise TypeError(f"{hook} must return a list of classes, not {offered!r}")
        for component in offered:
            if not (isinstance(component, type) and issubclass(component, base)):
                raise TypeError(f"{hook} must return subclasses of {base.__name__} themselves, not {component!r}")
            components.append(well_declared(component))
    return components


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
