"""Fails on a hook, public name, check, family, learner, option, command or setting that the manual lacks."""

import inspect
import json
import re
from dataclasses import fields

import click
from tests.support.manual import DOCS, code_words, page

from draftcast import plugin, testing
from draftcast.cli import main
from draftcast.modelling.hosting.declarations import default_of, option_fields
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.training.recipes import SCOPES, PostChoice, Recipe
from draftcast.plugin import hooks
from draftcast.settings import PREFIX, Settings
from draftcast.testing.checks import EDITOR_RULES, FAMILY_RULES, LAYOUT_RULES, LEARNER_RULES, RECIPE_RULES

BUILT_IN = {
    it.name: it.component for it in Plugins.discover().installed if it.distribution == "draftcast" and it.component
}
PUBLIC = {name: getattr(module, name) for module in (plugin, testing) for name in module.__all__}


def undocumented(names, *pages):
    return sorted(set(names) - code_words("\n".join(map(page, pages))))


def test_hooks_public_names_and_checks():
    specified = [name for name, value in vars(hooks).items() if hasattr(value, "draftcast_spec")]
    assert specified
    assert (
        undocumented(
            [*specified, *PUBLIC, *FAMILY_RULES, *LEARNER_RULES, *EDITOR_RULES, *LAYOUT_RULES, *RECIPE_RULES],
            "plugin-api",
        )
        == []
    )


def test_members_of_public_classes():
    classes = [each for each in PUBLIC.values() if inspect.isclass(each) and not issubclass(each, Exception)]
    own = [base for each in classes for base in each.__mro__ if base.__module__.startswith("draftcast.")]
    members = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    assert undocumented([name for name in members if not name.startswith("_")], "plugin-api") == []


def test_recipes_and_their_keys():
    names = [name for scope in SCOPES for name in Plugins.discover().recipes(scope)]
    assert undocumented([*names, *Recipe.model_fields, *PostChoice.model_fields], "recipes") == []


def test_families_learners_and_their_options():
    rows = re.findall(r"^\| `([\w-]+)` \|", page("recipes") + page("papers") + page("method"), re.M)
    assert sorted(set(BUILT_IN) - set(rows)) == []
    described = {
        (name, option): json.loads(default)
        for option, owners, default in re.findall(r"^\| `(\w+)` \| (`.+?`) \| `(.+?)` \| [A-Z]", page("recipes"), re.M)
        for name in code_words(owners)
    }
    in_papers = set(re.findall(r"^\| `([\w-]+)` \|", page("papers"), re.M))
    actual = {(name, each.name): default_of(each) for name, it in BUILT_IN.items() for each in option_fields(it)}
    assert described == {key: default for key, default in actual.items() if key[0] not in in_papers}
    assert undocumented([option for name, option in actual if name in in_papers], "papers") == []


def commands(group=main, words=("draftcast",)):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*words, name))
        elif not command.hidden:
            yield " ".join((*words, name)), command


def test_commands_and_their_options():
    manual, lacking = "\n".join(page(path.stem) for path in DOCS.glob("*.md")), []
    for words, command in commands():
        if not re.search(rf"{words}\b", page("commands")):
            lacking.append(words)
        options = (option.opts for option in command.params if isinstance(option, click.Option) and not option.hidden)
        longest = (max(spellings, key=len) for spellings in options)
        lacking += [f"{words} {option}" for option in longest if not re.search(rf"{option}(?![\w-])", manual)]
    assert not lacking, f"The manual lacks: {', '.join(lacking)}"


def test_settings():
    sources = [path for folder in ("server", "plugins") for path in (DOCS.parent / folder).rglob("*.py")]
    read_elsewhere = {name for path in sources for name in re.findall(rf'"({PREFIX}\w+)"', path.read_text("utf-8"))}
    assert undocumented(read_elsewhere | {PREFIX + each.name.upper() for each in fields(Settings)}, "settings") == []
