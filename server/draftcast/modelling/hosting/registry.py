"""Finds what the installed plugins offer, and makes families and learners from a recipe's options."""

import sys
from collections.abc import Collection, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from importlib.metadata import entry_points
from typing import Any, TypeVar, get_type_hints

from draftcast.errors import InvalidInputError, PluginError, TurnedOffError
from draftcast.modelling.hosting.blame import blaming
from draftcast.modelling.hosting.declarations import (
    Offer,
    Pluggable,
    code_digest,
    default_of,
    kind_of,
    offered_by,
    option_fields,
)
from draftcast.modelling.training.recipes import SCOPES, Recipe, Scope
from draftcast.plugin import Context, Editor, Family, Layout, Learner
from draftcast.plugin.component import Component

C = TypeVar("C", bound=Component)

OWN_DISTRIBUTION, BUILT_IN_PACKAGE = "draftcast", "draftcast_plugins"


@dataclass(frozen=True)
class Installed:
    """One thing that a plugin offers, or an entry point that failed to give any."""

    name: str
    kind: str  # such as family or recipe; plugin, for an entry point that failed
    distribution: str
    release: str
    offer: Offer | None = None
    error: str | None = None
    entry_point: str = ""
    digest: str = ""  # of a third party's code

    @property
    def component(self) -> Pluggable | None:
        return None if isinstance(self.offer, Recipe | Layout) else self.offer

    @property
    def edition(self) -> str:
        """Changes whenever a third party's code does."""
        return f"{self.distribution} {self.release} {self.digest}".rstrip()


class Plugins:
    """One application's plugins. Each entry point loads under its own guard."""

    def __init__(self, disabled: Collection[str] = ()) -> None:
        self.installed: list[Installed] = []
        self.turned_off = set(disabled)
        self._working: dict[str | tuple[str, Scope], Installed] = {}  # a recipe's name is its own within its scope

    @classmethod
    def discover(cls, disabled: Collection[str] = ()) -> "Plugins":
        plugins = cls(disabled)
        found = [(each.dist.name, each.dist.version, each) for each in entry_points(group="draftcast") if each.dist]
        # Built-ins load first, so that a stranger's clashing name never displaces one.
        for distribution, release, entry in sorted(found, key=lambda it: (it[0] != OWN_DISTRIBUTION, it[0])):
            if entry.name in disabled:
                if distribution == OWN_DISTRIBUTION:  # a stranger's is not even imported
                    plugins.turned_off |= {offer.name for offer in offered_by(entry.load())}
                continue
            try:
                with redirect_stdout(sys.stderr):  # what a plugin prints must not spoil a command's results
                    plugin = entry.load()
                digest = "" if distribution == OWN_DISTRIBUTION else code_digest(entry.module)
                plugins.register(plugin, distribution, release, entry_point=entry.name, digest=digest)
            except (Exception, SystemExit) as error:
                problem = f"failed to load: {type(error).__name__}: {error}"
                plugins.installed.append(Installed(entry.name, "plugin", distribution, release, error=problem))
        return plugins

    def register(self, plugin: object, distribution: str, release: str = "", **origin: str) -> None:
        """Add all that one module or object offers through the hooks, or else none of it."""
        for offer in offered_by(plugin):
            if offer.name not in self.turned_off:
                self.add(offer, distribution, release, **origin)

    def add(self, offer: Offer, distribution: str, release: str = "", **origin: str) -> None:
        key = (offer.name, offer.scope) if isinstance(offer, Recipe) else offer.name
        taken = self._working.get(key)
        error = f"has a name already taken by the distribution '{taken.distribution}'; rename it" if taken else None
        entry = Installed(offer.name, kind_of(offer), distribution, release, None if error else offer, error, **origin)
        self.installed.append(entry)
        self._working.setdefault(key, entry)

    def find(self, name: str) -> Installed:
        """Anything but a recipe."""
        if name in self._working:
            return self._working[name]
        if any(name in self.recipes(scope) for scope in SCOPES):
            raise PluginError(name, "is a recipe.", command_line=f"Write --recipe {name}.")
        raise self._absent(name)

    def recipes(self, scope: Scope) -> dict[str, Recipe]:
        offers = (each.offer for each in self._working.values())
        return {offer.name: offer for offer in offers if isinstance(offer, Recipe) and offer.scope == scope}

    def recipe(self, name: str, scope: Scope) -> Recipe:
        if found := self.recipes(scope).get(name):
            return found
        absent = self._absent(name)
        raise InvalidInputError(f"The recipe '{name}' {absent.problem} Train with another recipe.") from absent

    def _absent(self, name: str) -> PluginError:
        if name in self.turned_off:
            return TurnedOffError(name)
        if failed := next((each.error for each in self.installed if each.name == name), None):
            return PluginError(name, failed)
        return PluginError(name, "is not installed.", command_line="`draftcast plugins list` shows what is.")

    def named(self, name: str) -> list[Installed]:
        """All of this name, entry point or distribution, working or not. Raises if there are none."""
        found = [each for each in self.installed if name in (each.name, each.entry_point, each.distribution)]
        return found or [self.find(name)]

    def joiners(self) -> list[str]:
        """The families that join the default recipe by being installed."""
        return [each.name for each in self._working.values() if getattr(each.component, "joins_default", False)]

    def editors(self) -> list[type[Editor]]:
        offers = (each.component for each in self._working.values())
        return [offer for offer in offers if offer and issubclass(offer, Editor)]

    def layouts(self, holding: str) -> list[Layout]:
        """Those of `posts`, or of `plans`."""
        offers = (each.offer for each in self._working.values())
        return [offer for offer in offers if isinstance(offer, Layout) and offer.holds == holding]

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
    values = ((item.name, getattr(component, item.name), default_of(item)) for item in option_fields(component))
    return {name: value for name, value, default in values if value is not default and value != default}


def _checked_options(component: type[Component], options: Mapping[str, Any]) -> dict[str, Any]:
    if not options:
        return {}
    from pydantic import TypeAdapter, ValidationError

    declared, types = [item.name for item in option_fields(component)], get_type_hints(component, include_extras=True)
    checked = {}
    for option, value in options.items():
        if option not in declared:
            raise InvalidInputError(
                f"'{component.name}' has no option '{option}'. Its options: {', '.join(declared) or 'none'}. "
                "An option is a class attribute with a type annotation."
            )
        try:
            checked[option] = TypeAdapter(types[option]).validate_python(value)
        except ValidationError as error:
            problem = error.errors()[0]["msg"]
            raise InvalidInputError(f"Option '{option}' of '{component.name}' is {value!r}. {problem}.") from None
    return checked
