"""The layouts of the tools that people export their posts from, a file for each."""

from importlib import import_module
from pkgutil import iter_modules

from draftcast.plugin import Layout, hookimpl


@hookimpl
def draftcast_layouts() -> list[Layout]:
    modules = (import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__))
    return [value for module in modules for value in vars(module).values() if isinstance(value, Layout)]
