"""What users read: a button and no command wherever a browser may show it, and each model by one name."""

import ast
import re
from functools import cache
from pathlib import Path

from draftcast.cli import main
from draftcast.jobs.running import run_next_job

ROOT = Path(__file__).parents[1]
HOST = ROOT / "server" / "draftcast"
PACKAGES = HOST, ROOT / "plugins" / "draftcast_plugins"
FOR_A_TERMINAL = [
    HOST / each
    for each in """
    cli testing modelling/evaluation services/models/evaluating.py services/models/reproducing.py
    services/operations/autostart services/operations/doctor.py services/operations/plugins/installing.py
    services/operations/plugins/scaffold
    """.split()
]
WITHOUT_A_BUTTON = {"autostart", "open"}  # they act on the computer, or are for someone who cannot reach a page
NAMES = "|".join(set(main.list_commands(None)) - WITHOUT_A_BUTTON)
COMMAND = rf"\bdraftcast ({NAMES})\b|\bmake run\b|[Oo]n the command line"
OPTION = r"[a-z] `?--[a-z]{3}"


@cache
def python_strings():
    """Each with its file, and whether only a terminal gets it. Docstrings count where they are a command's help."""
    found = []
    for path in (path for package in PACKAGES for path in package.rglob("*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        unseen = {node.value for node in nodes if isinstance(node, ast.Expr) and "commands" not in path.parts}
        hints = (node for node in nodes if isinstance(node, ast.keyword) and node.arg == "command_line")
        in_hints = {part for hint in hints for part in ast.walk(hint)}
        typed = any(map(path.is_relative_to, FOR_A_TERMINAL))
        found += [
            (path, node.value, typed or node in in_hints)
            for node in nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in unseen
        ]
    return found


def page_texts():
    paths = (path for folder in (HOST / "web", ROOT / "extension") for path in folder.rglob("*"))
    return [(path, " ".join(path.read_text("utf-8").split())) for path in paths if path.suffix in (".html", ".js")]


def matches(pattern, texts):
    return [f"{path.relative_to(ROOT)}: {found[0]}" for path, text in texts if (found := re.search(pattern, text))]


def test_what_a_browser_may_show_names_no_command():
    """A command belongs in an error's `command_line`, which only a terminal adds."""
    messages = [(path, text) for path, text, typed in python_strings() if not typed]
    assert matches(COMMAND, messages + page_texts()) + matches(OPTION, messages) == []


def test_only_a_terminal_is_told_the_option(app, client, draftcast, tmp_path):
    (file := tmp_path / "posts.jsonl").write_text('{"text": "Otters", "created_at": "2031-05-04T09:00"}')
    assert "Say whose posts these are. Add --author NAME" in draftcast("import", file).stderr
    job = client.post("/api/v1/imports", data={"files": file.open("rb")}).json["job"]
    run_next_job(app)
    assert client.get(f"/api/v1/jobs/{job}").json["message"].endswith("Say whose posts these are.")


def test_the_models_have_the_names_that_users_know():
    texts = [(path, text) for path, text, _ in python_strings() if path.name != "provenance.py"] + page_texts()
    assert matches(r"(?i)\b(pooled|network)[ -]model(?![\"'])", texts) == []
