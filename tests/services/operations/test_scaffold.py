import runpy
import tomllib
from types import SimpleNamespace

import pytest

from draftcast.modelling.hosting.declarations import offered_by


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["my_idea", "My-Idea", "draftcast-3d", "measures", "import"])
@pytest.mark.parametrize(("options", "most_lines"), [((), 14), (("--learner",), 9), (("--editor",), 11)])
def test_a_project_is_short_and_offers_a_plugin_of_exactly_its_name(draftcast, tmp_path, name, options, most_lines):
    assert draftcast("plugins", "new", name, *options).exit_code == 0
    project = tomllib.loads((tmp_path / name / "pyproject.toml").read_text())["project"]
    code = tmp_path / name / "src" / project["entry-points"]["draftcast"][name] / "__init__.py"
    (component,) = offered_by(SimpleNamespace(**runpy.run_path(str(code))))
    assert (component.name, project["dependencies"]) == (name, [])
    assert len(list(filter(None, code.read_text().splitlines()))) <= most_lines


def test_checking_before_installing_says_to_install(draftcast):
    draftcast("plugins", "new", "idea")
    assert "draftcast plugins install -e idea" in draftcast("plugins", "check", "idea").output


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("../elsewhere", "cannot name a plugin"),
        ("my idea", "cannot name a plugin"),
        ('a"b', "cannot name a plugin"),
        ("x" * 300, "cannot name a plugin"),
        ("words", "taken"),
        ("plugins", "taken"),
        ("occupied", "already exists"),
    ],
)
def test_a_bad_name_is_refused_and_nothing_is_written(draftcast, tmp_path, name, words):
    (tmp_path / "occupied").mkdir()
    (tmp_path / "occupied" / "README.md").write_text("Mine")
    result = draftcast("plugins", "new", name)
    assert (result.exit_code, words in result.output) == (1, True)
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["Mine"]
