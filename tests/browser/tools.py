"""Finds the programs that the browser tests drive."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXTENSION = ROOT / "extension"
LOCAL_FOLDERS = (ROOT / "node_modules" / ".bin", ROOT / ".tools" / "bin", ROOT / ".tools" / "gecko" / "bin")


def find_tool(*names):
    """The first of these on PATH or in the checkout. Without one the test is skipped, or in CI fails."""
    folders = os.pathsep.join([os.environ["PATH"], *map(str, LOCAL_FOLDERS)])
    if found := next(filter(None, (shutil.which(name, path=folders) for name in names)), None):
        return found
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    give_up(f"{names[0]} is not installed; docs/extension.md says how to get it")
