import json
import re
import subprocess
import sys
from typing import get_args

import pytest
from tests.support.stores import corrupt, store, stored_author, trained_author
from tests.support.timelines import STRONG, WEAK, made_up_timeline, quiet_timeline, write_jsonl

from draftcast.cli import main
from draftcast.cli.commands.authors import GOALS
from draftcast.errors import InvalidInputError
from draftcast.jobs.running import run_next_job
from draftcast.posts import Goal
from draftcast.services.people.access import authenticate
from draftcast.settings import Settings

SMALL_RECIPE = '[families]\nwords = {}\n[learner]\nname = "ridge"\n'


def printed(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_import_train_score(draftcast, tmp_path):
    draftcast("import", write_jsonl(tmp_path / "posts.jsonl", made_up_timeline(count=50)))
    assert "Trained x:ada" in draftcast("train", "@Ada").stdout
    assert printed(draftcast("score", "--author", "ada", STRONG, "--json"))["basis"] == "personal"
    assert "your recent posts" in draftcast("score", "--author", "ada", STRONG).stdout

    drafts = write_jsonl(
        tmp_path / "drafts.jsonl", [{"text": STRONG}, {"text": WEAK}, {"text": WEAK, "author": "x:bo"}]
    )
    strong, weak, other = map(json.loads, draftcast("score", "--batch", drafts, "--author", "ada").stdout.splitlines())
    assert (strong["score"] > weak["score"], other["basis"]) == (True, "pooled")


def test_training_everyone_skips_what_has_too_few_posts(app, draftcast):
    stored_author(app)
    stored_author(app, "x:few", count=5)
    result = draftcast("train", "--all")
    assert result.exit_code == 0
    assert [line.partition(".")[0] for line in result.stdout.splitlines()] == [
        "Trained x:ada",
        "Skipped x:few",
        "Skipped the response model",
    ]
    store(app, quiet_timeline(count=150))
    stale = [line.partition(".")[0] for line in draftcast("train", "--stale").stdout.splitlines()]
    assert stale == ["Trained x:quiet", "Trained the response model"]
    assert "No model is stale" in draftcast("train", "--stale").stderr


def test_a_recipe_is_remembered_for_its_kind_of_model_even_once_its_file_is_gone(app, draftcast, tmp_path):
    store(app, quiet_timeline(count=210))
    (recipe := tmp_path / "small.toml").write_text(SMALL_RECIPE)
    draftcast("train", "--all", "--recipe", recipe)
    recipe.unlink()
    draftcast("train", "quiet")
    assert [each["recipe"] for each in printed(draftcast("models", "list", "quiet", "--json"))["versions"]] == [
        "small"
    ] * 2
    assert printed(draftcast("models", "list", "--network", "--json"))["versions"][0]["recipe"] == "default"
    assert "recipe default" in draftcast("train", "quiet", "--recipe", "default").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["train"], "--all"),
        (["train", "x:nobody"], "no author x:nobody"),
        (["train", "x:few"], "Import more history"),
        (["train", "few", "--recipe", "nonsense"], "The recipes: "),
        (["train", "few", "--recipe", "artzi"], "is for the response model"),
        (["score", " "], "empty"),
        (["score", "a" * 25_001], "25,000"),
        (["score", "--author", "nobody", "Hello"], "no author nobody"),
        (["score", "--batch", "-"], "Line 2: `text` is missing"),
        (["token", "create"], "--admin"),
        (["token", "revoke", "7"], "no token numbered 7"),
        (["jobs", "retry", "7"], "no job 7"),
        (["models", "rollback", "few"], "no earlier version"),
        (["people", "link", "nobody"], "Nobody here"),
        (["schedule", "--every", "0"], "hours from 1"),
        (["backup", "/no/such/folder/file"], "no folder"),
    ],
    ids=lambda value: " ".join(value)[:40] if isinstance(value, list) else "",
)
def test_a_failure_is_one_message_naming_its_cause(app, draftcast, words, message):
    stored_author(app, "x:few", count=5)
    result = draftcast(*words, input='{"text": "Fine"}\n{"txet": "Oops"}\n')
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert message in result.stderr


def test_tokens_and_people(app, draftcast):
    author = stored_author(app, count=1)
    token = draftcast("token", "create", "--author", "ada").stdout.strip()
    access = authenticate(app, "token", token)
    assert (access.author_ids, access.admin) == ({author.id}, False)
    assert token not in draftcast("token", "list").stdout
    draftcast("token", "revoke", access.credential_id)
    assert authenticate(app, "token", token) is None

    assert "/sign-in/" in draftcast("people", "invite", "Bo", "--author", "ada").stdout
    draftcast("people", "grant", "bo", "x:bo")
    draftcast("people", "grant", "bo", "ada", "--revoke")
    draftcast("people", "role", "bo", "admin")
    draftcast("people", "remove", "admin")
    assert draftcast("people", "list").stdout.splitlines()[1:] == ["bo    admin  x:bo"]


def test_the_queue_and_the_versions(app, draftcast):
    trained_author(app)
    queued = draftcast("train", "ada", "--queue")
    assert (queued.stdout, "No worker is running" in queued.stderr) == ("1\n", True)
    draftcast("jobs", "cancel", 1)
    assert draftcast("jobs", "retry", 1).stdout == "2\n"
    run_next_job(app)
    assert "Version 2 learned from 60 posts" in draftcast("jobs", "list", "--state", "done").stdout
    assert "1 done, 0 failed, 1 cancelled" in draftcast("jobs", "status").stdout
    assert "in use: version 1 of x:ada" in draftcast("models", "rollback", "ada").stderr
    assert "set aside" in draftcast("models", "list", "ada").stdout
    assert "in use: version 2 of x:ada" in draftcast("models", "use", 2).stderr
    assert "every 6 h" in draftcast("schedule", "--every", 6).stdout


def test_doctor_finds_a_damaged_model_and_a_backup_mends_it(app, draftcast, tmp_path):
    trained_author(app)
    draftcast("backup", tmp_path / "backup")
    corrupt(app, 1)
    sick = draftcast("doctor")
    assert (sick.exit_code, "Version 1, of x:ada" in sick.stdout) == (1, True)
    assert draftcast("restore", tmp_path / "backup", input="n\n").exit_code == 1
    draftcast("restore", tmp_path / "backup", "--yes")
    assert draftcast("doctor").exit_code == 0


def test_an_author_s_choices_and_data(app, draftcast, tmp_path):
    stored_author(app)
    draftcast("authors", "set", "ada", "--goal", "Likes", "--time-zone", "america/new york")
    (listed,) = printed(draftcast("authors", "list", "--json"))
    assert (listed["goal"], listed["time_zone"]) == ("likes", "America/New_York")
    assert set(GOALS) == {*get_args(Goal), "automatic"}
    draftcast("authors", "leave-out", "ada", "1", "2")
    assert "from 58 posts" in draftcast("train", "ada").stdout
    assert [draftcast("authors", "export", "ada", tmp_path / "all.zip").exit_code for _ in range(2)] == [0, 1]
    assert draftcast("authors", "delete", "ada", input="n\n").exit_code == 1
    draftcast("authors", "delete", "ada", "--yes")
    assert printed(draftcast("authors", "list", "--json")) == []


def test_plugins_are_listed_without_an_error_where_they_load(draftcast):
    listed = printed(draftcast("plugins", "list", "--json"))
    assert ("words", "family", "draftcast") in [(it["name"], it["kind"], it["distribution"]) for it in listed]
    assert not [each for each in listed if "error" in each]


def test_help_imports_no_heavy_library():
    traced = [sys.executable, "-X", "importtime", "-m", "draftcast.cli", "--help"]
    lines = subprocess.run(traced, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "click" in imported
    assert not imported & {"numpy", "sqlalchemy", "pydantic", "flask", "rich", "regex", "requests"}


def test_help_lists_each_command_once_under_who_needs_it(draftcast):
    sections = {part.partition(":")[0]: part for part in draftcast("--help").output.split("\n\n")[3:]}
    listed = {heading: re.findall(r"^  (\S+)", part, re.M) for heading, part in sections.items()}
    assert list(listed) == ["For authors", "For admins", "For plugin authors and researchers"]
    assert [
        command in names for command, names in zip(("score", "backup", "plugins"), listed.values(), strict=True)
    ] == [True] * 3
    assert sorted(name for names in listed.values() for name in names) == main.list_commands(None)
    assert "Commands:" in draftcast("plugins", "--help").output


def test_settings_are_read_and_checked():
    given = {"DRAFTCAST_WEB_WORKERS": " 3 ", "DRAFTCAST_DISABLED_PLUGINS": "a, b", "DRAFTCAST_REDIS_URL": ""}
    settings = Settings.from_environment(given)
    assert (settings.web_workers, settings.disabled_plugins, settings.redis_url) == (3, ("a", "b"), None)
    for name, value in (("WEB_WORKERS", "0"), ("LEASE_SECONDS", "soon"), ("PUBLIC_URL", "team.example")):
        with pytest.raises(InvalidInputError, match=name):
            Settings.from_environment({f"DRAFTCAST_{name}": value})
