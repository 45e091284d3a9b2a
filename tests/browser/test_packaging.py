import json
import subprocess
import sys
import tomllib
from zipfile import ZipFile

import pytest
from tests.browser.tools import EXTENSION, ROOT, node_package


@pytest.fixture(scope="module")
def zips(tmp_path_factory):
    command = [sys.executable, ROOT / "scripts" / "package_extension.py", tmp_path_factory.mktemp("dist")]
    chrome, firefox = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return {"chrome": chrome, "firefox": firefox}


@pytest.mark.parametrize(("store", "background"), [("chrome", "service_worker"), ("firefox", "scripts")])
def test_each_zip_holds_the_whole_extension_with_its_own_manifest(zips, store, background):
    with ZipFile(zips[store]) as archive:
        manifest, names = json.loads(archive.read("manifest.json")), set(archive.namelist())
    assert set(manifest["background"]) == {background, "type"}
    assert ("browser_specific_settings" in manifest) == (store == "firefox")
    assert manifest["version"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert names >= {*manifest["icons"].values(), "pages/privacy.html"}
    assert names >= {path.relative_to(EXTENSION).as_posix() for path in EXTENSION.rglob("*.js")}


def test_mozillas_linter_accepts_the_firefox_zip(zips):
    linter = node_package("addons-linter") / "bin" / "addons-linter"
    report = subprocess.run([linter, "--output=json", zips["firefox"]], capture_output=True, text=True, check=False)
    assert json.loads(report.stdout)["errors"] == []
