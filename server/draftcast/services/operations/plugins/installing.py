"""Installs and removes plugins with pip, in the environment that Draftcast itself runs in."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path

from draftcast.errors import InvalidInputError
from draftcast.modelling.hosting.registry import OWN_DISTRIBUTION, Installed, Plugins

RESTART_ADVICE = (
    "A running `draftcast serve` restarts by itself. Under the Procfile, do the same on every machine, "
    "then restart the web, worker and scheduler processes."
)
_EXTRAS = re.compile(r"\[.*?\]")  # pip allows none in a constraint
_LIST_PLUGINS = """
import json, sys
from draftcast.modelling.hosting.registry import Plugins
found = [vars(each) | {"offer": None} for each in Plugins.discover().installed]
with open(sys.argv[1], "w") as file:
    json.dump(found, file)
"""


def install(packages: Sequence[str], *, editable: bool = False, upgrade: bool = False) -> list[Installed]:
    """What the packages that pip put in place offer, or why they fail to."""
    words = ["--upgrade"] if upgrade else []
    for package in packages:
        # To pip, a bare name is always a registry's, even where a folder here has it.
        located = str(Path(package).absolute()) if Path(package).exists() else package
        words += ["--editable", located] if editable else [located]
    with tempfile.TemporaryDirectory() as scratch:
        constraints, report, listing = (Path(scratch, name) for name in ("constraints.txt", "pip.json", "found.json"))
        constraints.write_text("\n".join(_constraints()), encoding="utf-8")
        _pip("install", "--constraint", str(constraints), "--report", str(report), *words)
        new = {each["metadata"]["name"] for each in json.loads(report.read_bytes())["install"]}
        # Only a new process sees new packages as the server will.
        if subprocess.run([sys.executable, "-P", "-c", _LIST_PLUGINS, listing], stdout=2).returncode:
            raise InvalidInputError("Loading the plugins now crashes Python. Remove the last one with pip uninstall.")
        return [Installed(**each) for each in json.loads(listing.read_bytes()) if each["distribution"] in new]


def uninstall(name: str, plugins: Plugins) -> list[str]:
    """Remove the distribution of that name, or the one that a plugin of that name came in. Returns what it offered."""
    owners = {each.distribution for each in plugins.named(name)} - {OWN_DISTRIBUTION}
    if not owners:
        raise InvalidInputError(f"'{name}' is built in. To turn it off, name it in DRAFTCAST_DISABLED_PLUGINS.")
    if len(owners) > 1:
        raise InvalidInputError(f"'{name}' is in {' and '.join(sorted(owners))}. Name the one to remove.")
    _pip("uninstall", "--yes", *owners)
    return [each.name for each in plugins.installed if each.distribution in owners]


def _constraints() -> list[str]:
    """No plugin may replace Draftcast with a registry's package of that name, or a library with one that breaks it."""
    own = distribution(OWN_DISTRIBUTION)
    return [f"{OWN_DISTRIBUTION}==={own.version}", *(_EXTRAS.sub("", each) for each in own.requires or ())]


def _pip(*words: str) -> None:
    options = ["--disable-pip-version-check", "--no-input"]
    if subprocess.run([sys.executable, "-P", "-m", "pip", *options, *words], stdout=2).returncode:
        raise InvalidInputError(f"pip could not {words[0]} it, for the reason that it gives above.")
