"""Finds what the browser tests drive. Whatever is missing skips its tests, except in CI."""

import shutil
from pathlib import Path

from tests.support.programs import require

ROOT = Path(__file__).resolve().parents[2]
EXTENSION = ROOT / "extension"


def find_program(name, *other_names):
    """On PATH, or under .tools/."""
    installed_as = next(filter(shutil.which, other_names), name)
    return shutil.which(name) or require(installed_as, ROOT / ".tools" / "bin", ROOT / ".tools" / "gecko" / "bin")


def node_package(name):
    """Its folder, once `npm ci` has run."""
    require("esbuild", ROOT / "node_modules" / ".bin")
    return ROOT / "node_modules" / name
