"""Plugins that pip has really installed, sound and broken, from `plugins install` to the author's score."""

import importlib
import json
import shutil
import sys
from dataclasses import asdict
from importlib.metadata import version
from types import SimpleNamespace

import pytest
from tests.support.clients import client_for
from tests.support.environments import ROOT, Environment
from tests.support.stores import note_codes, score_of, store
from tests.support.timelines import STRONG, made_up_timeline

from draftcast.services.models.training import Training
from draftcast.services.models.versions import model_history
from draftcast.services.operations.plugins.states import plugin_states


def family(name, measure, *lines):
    body = "".join(f"    {line}\n" for line in lines)
    return (
        "from draftcast.plugin import Measures, hookimpl\n"
        f"class It(Measures):\n    name = {name!r}\n{body}    def measure(self, draft):\n        return {measure}\n"
        "draftcast_families = hookimpl(lambda: [It])\n"
    )


# It sees what no built-in can, and fails in three ways on request.
MOODY = family(
    "moody",
    "{'raise': lambda: 1 / 0, 'nan': lambda: {'odd': float('nan')}, 'widen': lambda: {'odd': 1, 'more': 1}}"
    ".get(draft.text, lambda: {'odd': draft.created_at.second % 2})()",
    "reasons = {'odd': ('It goes out on an odd second', None)}",
)
SOURCES = {
    "moody": MOODY,
    "aloof": "print('chatter')\n" + family("aloof", "{'first': ord(draft.text[0])}", "joins_default = False"),
    "unimportable": "import no_such_module",
    "clashing": family("surface", "{'other': 1}"),
}


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("plugins"))
    for name, source in SOURCES.items():
        environment.publish(name, source, requires=["draftcast"])
    for release in (version("draftcast"), "99"):
        environment.publish("draftcast", "raise SystemExit('an impostor')", release)
    shutil.copytree(ROOT / "plugins" / "example", environment.work / "example")
    environment.installed = environment.run(f"draftcast plugins install -U example {' '.join(SOURCES)}", status=1)
    return environment


@pytest.fixture
def restart(scratch, make_app, monkeypatch):
    """Gives an application as a new process in the scratch environment would have it."""
    monkeypatch.syspath_prepend(scratch.site)
    monkeypatch.setenv("DRAFTCAST_ENCODER", "none")

    def forget():
        importlib.invalidate_caches()
        for module in (*SOURCES, "draftcast_readability"):
            sys.modules.pop(module, None)

    yield lambda *disabled: forget() or make_app(disabled_plugins=disabled)
    forget()


@pytest.fixture
def trained(restart):
    """An author with a model from while `moody` was turned off, and a newer one that uses it."""
    records = made_up_timeline(count=100)
    for record in records[::3]:
        record |= {"created_at": record["created_at"].replace(":00+", ":01+"), "reposts": 8 * record["reposts"]}
    app = restart("moody")
    author = store(app, records)
    first = Training(app).personal(author.id)
    without = score_of(app)
    app = restart()
    return SimpleNamespace(app=app, author=author, without=without, versions=(first, Training(app).personal(author.id)))


def reported(app):
    return {each.name: each.error or each.failure for each in plugin_states(app) if each.error or each.failure}


def assert_fell_back(app, trained, words):
    score = score_of(app)
    assert (score.score, score.basis) == (trained.without.score, "personal")
    assert "model_unusable" in note_codes(score)
    assert words in reported(app)["moody"]
    assert model_history(app, trained.author).stale


def test_install_says_what_came_and_what_cannot_be_used(scratch):
    for words in (
        "Installed the family readability, from draftcast-readability 0.1.0.",
        "Installed the family moody, from moody 1.0.",
        "Plugin 'unimportable' failed to load: ModuleNotFoundError: No module named 'no_such_module'",
        "Plugin 'surface' has a name already taken by the distribution 'draftcast'",
    ):
        assert words in scratch.installed


def test_no_plugin_can_bring_in_a_registrys_draftcast(scratch):
    scratch.publish("demanding", "", requires=["draftcast>=99"])
    assert "pip could not install it" in scratch.run("draftcast plugins install demanding", status=1)
    assert not list(scratch.site.glob("draftcast-*")) + list(scratch.site.glob("demanding*"))


def test_the_example_passes_its_own_tests(scratch):
    assert " passed" in scratch.run("cd example && python -m pytest -q")


def test_the_admin_sees_each_error_in_clean_json(restart, draftcast):
    restart()
    listed = {
        (each["name"], each["distribution"]): each for each in json.loads(draftcast("plugins", "list", "--json").stdout)
    }
    assert {key for key, each in listed.items() if "error" in each} == {("unimportable",) * 2, ("surface", "clashing")}
    assert listed["readability", "draftcast-readability"]["kind"] == "family"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("aloof", "On an empty draft, it raised IndexError: string index out of range (aloof.py, line 7)."),
        ("unimportable", "No module named 'no_such_module'"),
        ("clashing", "already taken"),
        ("nonesuch", "is not installed"),
    ],
)
def test_check_fails_with_the_cause(restart, draftcast, name, words):
    restart()
    result = draftcast("plugins", "check", name)
    assert (result.exit_code, words in result.output) == (1, True), result.output


def test_a_family_joins_the_default_recipe_and_the_reasons_unless_it_declines_or_is_turned_off(trained):
    before, after = ({"moody", "readability", "aloof"} & set(each.provenance) for each in trained.versions)
    assert (before, after) == ({"readability"}, {"readability", "moody"})
    draft = {"author": "x:ada", "text": "The garden today", "created_at": "2024-06-01T12:00:01Z"}
    reasons = client_for(trained.app, admin=True).post("/api/v1/advice", json=draft).json["reasons"]
    assert {reason["text"]: reason["effect"] for reason in reasons}["It goes out on an odd second"] > 5


def test_a_failure_on_one_draft_gives_it_the_last_good_model_and_says_so(trained, restart):
    for text, words in {"raise": "ZeroDivisionError", "nan": "NaN", "widen": "2 columns"}.items():
        app = restart()
        failed, other = score_of(app, text), score_of(app, STRONG)
        assert ("model_unusable" in note_codes(failed), "model_unusable" in note_codes(other)) == (True, False)
        assert words in reported(app)["moody"]
        assert failed.score == score_of(restart("moody"), text).score
        response = client_for(restart(), admin=True).post("/api/v1/advice", json={"author": "x:ada", "text": text})
        assert "model_unusable" in {note["code"] for note in response.json["notes"]}


def test_no_edit_upgrade_or_removal_changes_a_score_silently(trained, scratch, restart):
    code, saved = scratch.site / "moody.py", shutil.copytree(scratch.site, scratch.work / "saved")
    try:
        code.write_text(MOODY.replace("second % 2", "second % 30"))  # the same on most drafts, but not on all
        assert_fell_back(restart(), trained, "changed version or code")
        scratch.publish("moody", MOODY, "2.0")
        assert "from moody 2.0" in scratch.run("draftcast plugins install --upgrade moody")
        assert_fell_back(restart(), trained, "changed version or code")
        assert "Removed moody" in scratch.run("draftcast plugins uninstall moody")
        assert_fell_back(restart(), trained, "not installed")

        no_model_works = asdict(score_of(restart("readability")))
        assert (no_model_works["basis"], "model_unusable" in str(no_model_works["notes"])) == ("pooled", True)
        Training(app := restart()).personal(trained.author.id)
        assert "model_unusable" not in note_codes(score_of(app))
        assert "moody" not in reported(app)
    finally:
        shutil.rmtree(scratch.site)
        saved.rename(scratch.site)


def test_a_built_in_cannot_be_uninstalled(draftcast):
    result = draftcast("plugins", "uninstall", "words")
    assert (result.exit_code, "DRAFTCAST_DISABLED_PLUGINS" in result.output) == (1, True)
