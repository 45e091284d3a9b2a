"""Finds the installed families and learners, and makes them from a recipe's options."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from importlib.metadata import entry_points
from typing import Any, Literal, TypeVar, get_type_hints

import pluggy

from draftcast.errors import DraftcastError, InvalidInputError, PluginError
from draftcast.plugin import Context, Family, Learner, hooks
from draftcast.plugin.component import Component

C = TypeVar("C", bound=Component)

OWN_DISTRIBUTION = "draftcast"


@dataclass(frozen=True)
class Installed:
    """A family or learner, or an entry point that failed to give any."""

    name: str
    kind: Literal["family", "learner", "plugin"]
    distribution: str
    release: str
    component: type[Component] | None = None
    error: str | None = None


class Plugins:
    """One application's plugins. Each entry point loads under its own guard."""

    def __init__(self) -> None:
        self.installed: list[Installed] = []
        self._working: dict[str, Installed] = {}
        self._manager = pluggy.PluginManager("draftcast")
        self._manager.add_hookspecs(hooks)

    @classmethod
    def discover(cls, disabled: Collection[str] = ()) -> "Plugins":
        plugins = cls()
        found = [(each.dist.name, each.dist.version, each) for each in entry_points(group="draftcast") if each.dist]
        # Built-ins load first, so that a stranger's clashing name never displaces one.
        for distribution, release, entry in sorted(found, key=lambda it: (it[0] != OWN_DISTRIBUTION, it[0])):
            if entry.name in disabled:
                continue
            try:
                plugins.register(entry.load(), distribution, release, disabled)
            except (Exception, SystemExit) as error:
                problem = f"failed to load: {type(error).__name__}: {error}"
                plugins.installed.append(Installed(entry.name, "plugin", distribution, release, error=problem))
        return plugins

    def register(self, plugin: object, distribution: str, release: str = "", disabled: Collection[str] = ()) -> None:
        """Add what one module or object offers through the hooks."""
        others = self._manager.get_plugins()
        self._manager.register(plugin)
        self._manager.check_pending()
        for hook, base in (("draftcast_families", Family), ("draftcast_learners", Learner)):
            for offered in self._manager.subset_hook_caller(hook, others)():
                for component in offered:
                    if not (isinstance(component, type) and issubclass(component, base)):
                        raise TypeError(f"{hook} must return subclasses of {base.__name__}, not {component!r}")
                    if component.name not in disabled:
                        self._add(component, distribution, release)

    def _add(self, component: type[Component], distribution: str, release: str) -> None:
        taken = self._working.get(component.name)
        error = f"has a name already taken by the distribution '{taken.distribution}'; rename it" if taken else None
        kind: Literal["family", "learner"] = "family" if issubclass(component, Family) else "learner"
        entry = Installed(component.name, kind, distribution, release, None if error else component, error)
        self.installed.append(entry)
        self._working.setdefault(component.name, entry)

    def find(self, name: str) -> Installed:
        if name not in self._working:
            failed = next((each.error for each in self.installed if each.name == name), None)
            raise PluginError(name, failed or "is not installed. `draftcast plugins list` shows what is.")
        return self._working[name]

    def joiners(self) -> list[str]:
        """The families that join the default recipe by being installed."""
        return [name for name, each in self._working.items() if getattr(each.component, "joins_default", False)]

    def family(self, name: str, options: Mapping[str, Any], context: Context) -> Family:
        family = self._make(Family, name, options)
        family.context = context
        return family

    def learner(self, name: str, options: Mapping[str, Any]) -> Learner:
        return self._make(Learner, name, options)

    def _make(self, base: type[C], name: str, options: Mapping[str, Any]) -> C:
        component = self.find(name).component
        if component is None or not issubclass(component, base):
            raise InvalidInputError(f"'{name}' is not a {base.__name__.lower()}.")
        with blaming(name):
            return component(**_checked_options(component, options))


def options_of(component: Component) -> dict[str, Any]:
    """The options that differ from their defaults."""
    values = ((item, getattr(component, item.name)) for item in fields(component))  # type: ignore[arg-type]
    return {item.name: value for item, value in values if value != item.default}


def _checked_options(component: type[Component], options: Mapping[str, Any]) -> dict[str, Any]:
    if not options:
        return {}
    from pydantic import TypeAdapter, ValidationError

    declared, types = [item.name for item in fields(component)], get_type_hints(component, include_extras=True)  # type: ignore[arg-type]
    checked = {}
    for option, value in options.items():
        if option not in declared:
            raise InvalidInputError(
                f"'{component.name}' has no option '{option}'. Its options: {', '.join(declared) or 'none'}."
            )
        try:
            checked[option] = TypeAdapter(types[option]).validate_python(value)
        except ValidationError as error:
            problem = error.errors()[0]["msg"]
            raise InvalidInputError(f"Option '{option}' of '{component.name}' is {value!r}. {problem}.") from None
    return checked


@contextmanager
def blaming(plugin: str) -> Iterator[None]:
    """Put a plugin's name on whatever its code raises."""
    try:
        yield
    except DraftcastError:
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(plugin, f"raised {type(error).__name__}: {error}") from error
