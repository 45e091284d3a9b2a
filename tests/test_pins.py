"""constraints.txt agrees with pyproject.toml. `make pins UPGRADE=` makes it so."""

import tomllib
from itertools import product
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
WANTED = [*map(Requirement, PROJECT["project"]["dependencies"] + PROJECT["dependency-groups"]["dev"])]
PINS = [Requirement(line) for line in (ROOT / "constraints.txt").read_text("utf-8").splitlines() if line[0] != "#"]
MACHINES = ("linux", "x86_64"), ("darwin", "arm64"), ("darwin", "x86_64"), ("win32", "AMD64")


def test_a_pin_is_a_version_and_names_no_registry():
    assert {(pin.url, *(each.operator for each in pin.specifier)) for pin in PINS} == {(None, "==")}


@pytest.mark.parametrize(("system", "machine"), MACHINES)
def test_all_that_is_wanted_has_one_pin_that_it_allows(system, machine):
    for python, wanted in product(("3.11", "3.12", "3.13"), WANTED):
        where = {"sys_platform": system, "platform_machine": machine, "python_full_version": f"{python}.9"}
        own = [wanted, *(pin for pin in PINS if pin.name == canonicalize_name(wanted.name))]
        applying = [each for each in own if not each.marker or each.marker.evaluate(where | {"python_version": python})]
        if wanted in applying:
            allowed = [next(iter(pin.specifier)).version in wanted.specifier for pin in applying[1:]]
            assert allowed == [True], f"Run `make pins UPGRADE=`, for {wanted}"
