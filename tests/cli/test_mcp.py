"""`draftcast mcp` as a process of its own, driven by the official client."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import anyio
import pytest
from mcp import Client, StdioServerParameters, stdio_client
from tests.support.stores import contents
from werkzeug.serving import make_server

from draftcast.services.people.tokens import create_token

DRAFT = "The otter pups had their first swim in the big pool this morning."
BETTER = "This morning the otter pups had their first swim in the big pool!"
NOON = "2031-05-06T12:00:00Z"


def session(calls, *arguments, **variables):
    """The tools, and each call's result."""

    async def drive():
        command = ["-m", "draftcast.cli", "mcp", *arguments]
        server = StdioServerParameters(command=sys.executable, args=command, env=os.environ | variables)
        async with Client(stdio_client(server, errlog=subprocess.DEVNULL)) as client:
            return (await client.list_tools()).tools, {name: await client.call_tool(*it) for name, it in calls.items()}

    with ThreadPoolExecutor() as apart:  # Playwright may have a loop running in this thread
        return apart.submit(anyio.run, drive).result()


@pytest.fixture
def team_server(demo):
    server = make_server("127.0.0.1", 0, demo.client.application, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize("remote", [False, True])
def test_an_assistant_uses_every_tool_and_changes_nothing(demo, team_server, remote):
    author = str(demo.author)
    draft = {"text": DRAFT, "author": author, "at": NOON}
    calls = {
        "accounts": ("list_accounts", {}),
        "score": ("score_draft", draft),
        "comparison": ("compare_drafts", {"a": DRAFT, "b": "The car park is closed.", "author": author}),
        "advice": ("get_advice", draft | {"text": "Otters on [date]"}),
        "findings": ("get_findings", {"author": author}),
        "rewrites": ("judge_rewrites", draft | {"candidates": [BETTER, f"{BETTER} All 3!"]}),
        "stranger": ("get_findings", {"author": "x:stranger"}),
        "empty": ("score_draft", {"text": " "}),
    }
    token, before = create_token(demo.app, author_id=demo.author.id), contents(demo.app)
    if remote:
        tools, results = session(calls, "--server", team_server, DRAFTCAST_TOKEN=token)
    else:
        tools, results = session(calls, DRAFTCAST_HOME=str(demo.app.settings.home))

    assert {tool.name for tool in tools if tool.annotations.read_only_hint} == {name for name, _ in calls.values()}
    errors = {name: result.content[0].text for name, result in results.items() if result.is_error}
    assert errors.keys() == {"stranger", "empty"}
    assert ("x:stranger" in errors["stranger"], "The draft is empty" in errors["empty"]) == (True, True)
    got = {name: result.structured_content for name, result in results.items()}
    assert [each["author"] for each in got["accounts"]["accounts"]] == [author]
    assert got["score"]["score"] == pytest.approx(demo.ask("score", DRAFT, created_at=NOON)["score"])
    assert got["comparison"]["verdict"] == "better"
    assert "placeholder" in {check["code"] for check in got["advice"]["checks"]}
    assert ("An image or video", "helps") in {(each["name"], each["verdict"]) for each in got["findings"]["findings"]}
    assert ([it["draft"]["text"] for it in got["rewrites"]["rewrites"]], len(got["rewrites"]["rejected"])) == (
        [BETTER],
        1,
    )
    changed = {name for name, rows in contents(demo.app).items() if rows != before[name]}
    assert changed <= {"credentials"}  # when a token was last used


def test_a_token_is_never_ignored_or_sent_in_the_clear(draftcast):
    token = {"DRAFTCAST_TOKEN": "dc_made_up"}
    assert "give both" in draftcast("mcp", env=token).stderr
    assert "give both" in draftcast("mcp", "--server", "https://team.example").stderr
    assert "with https://" in draftcast("mcp", "--server", "http://team.example", env=token).stderr


def test_other_commands_do_not_load_the_sdk():
    code = "import sys, draftcast.cli as c; c.main(['--help'], standalone_mode=False); sys.exit('mcp' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
