"""Commands, routes, job kinds and tables are each found by listing a package, so no list of them is kept by hand."""

import importlib
import pkgutil
from types import ModuleType


def module_names(package: str) -> list[str]:
    return sorted(each.name for each in pkgutil.iter_modules(importlib.import_module(package).__path__))


def modules_of(package: str) -> list[ModuleType]:
    return [importlib.import_module(f"{package}.{name}") for name in module_names(package)]
