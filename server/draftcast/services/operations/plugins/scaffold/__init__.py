"""Writes a new plugin project from the templates in this folder."""

import re
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from string import Template

from draftcast.errors import InvalidInputError
from draftcast.modelling.hosting.registry import BUILT_IN_PACKAGE, Plugins

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[-_][A-Za-z0-9]+)*")
MOST_NAME_CHARACTERS = 60
_EVALUATE = "draftcast evaluate --with $name"
_VERDICT = (
    "`evaluate` tells whether it predicts better, on the authors whose posts Draftcast holds. Add some with\n"
    "`draftcast import` or `draftcast connect`.\n\n"
)
_TRIALS = {"family": _EVALUATE, "learner": _EVALUATE, "editor": 'draftcast score "We stayed late in order to finish."'}
_USES = {
    "family": _VERDICT + "Once installed, it joins the default recipe at each author's next training.",
    "learner": _VERDICT
    + "To train with it, name it under `[learner]` in a recipe, and pass that to `draftcast train --recipe`.",
    "editor": "Once installed, it is asked about every draft. An edit is shown where the model scores it higher.",
}


@dataclass(frozen=True)
class Project:
    folder: Path
    code: Path
    trial: str  # the command that shows what it does


def write_project(name: str, kind: str, parent: Path, plugins: Plugins) -> Project:
    """In the folder `name`, with a family, learner or editor of that name."""
    if not _NAME.fullmatch(name) or len(name) > MOST_NAME_CHARACTERS:
        raise InvalidInputError(
            f"'{name}' cannot name a plugin. Use up to {MOST_NAME_CHARACTERS} letters, digits, hyphens and "
            "underscores, starting with a letter, as in opens-with-number."
        )
    words = re.split("[-_]", re.sub("^draftcast[-_]", "", name.lower()))
    distribution, module = "-".join(["draftcast", *words]), "_".join(["draftcast", *words])
    if module == BUILT_IN_PACKAGE or any(
        name == each.name or distribution == each.distribution for each in plugins.installed
    ):
        raise InvalidInputError(f"The name '{name}' is taken by what is already installed. Choose another.")
    folder = parent / name
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise InvalidInputError(f"{folder} already exists. Choose another name, or move it away.")

    class_name = "".join(word.capitalize() for word in (*words, kind))
    blanks = {
        "name": name,
        "kind": kind,
        "distribution": distribution,
        "module": module,
        "class_name": class_name if class_name[0].isalpha() else f"The{class_name}",
        "trial": Template(_TRIALS[kind]).substitute(name=name),
        "use": _USES[kind],
    }
    code = folder / "src" / module / "__init__.py"
    for template, path in {
        "pyproject.toml": folder / "pyproject.toml",
        "README.md": folder / "README.md",
        f"{kind}.py": code,
        "test.py": folder / "tests" / f"test_{module}.py",
    }.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        text = (files(__name__) / f"{template}.template").read_text(encoding="utf-8")
        path.write_text(Template(text).substitute(blanks), encoding="utf-8")
    return Project(folder, code, blanks["trial"])
