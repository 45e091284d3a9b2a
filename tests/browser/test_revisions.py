"""Which versions of a draft the panel keeps. The module needs no page, so Node runs it."""

import json
import subprocess

import pytest
from tests.browser.tools import EXTENSION
from tests.support.programs import require

SCRIPT = """
const { withRevision } = await import(process.argv[1]);
console.log(JSON.stringify(JSON.parse(process.argv[2]).reduce(withRevision, []).map(({ text }) => text)));
"""
MORE = " And then a second sentence, which is much longer than the first."


def kept(*revisions):
    """Each as a text, a score, and optionally a setting and whether the panel replaced it."""
    added = [{"setting": ""} | dict(zip(("text", "score", "setting", "pinned"), it, strict=False)) for it in revisions]
    module = (EXTENSION / "panel" / "revisions.js").as_uri()
    command = [require("node"), "--input-type=module", "-e", SCRIPT, module, json.dumps(added)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


@pytest.mark.parametrize(
    ("best", "more"), [("Free tickets.", MORE), ("Free tickets", MORE), ("今日は晴れ", "明日は雨です")]
)
def test_the_best_revision_outlives_being_added_to(best, more):
    assert kept(("Hello", 30), (best, 80), (best + more, 40)) == ["Hello", best, best + more]


def test_a_pause_in_typing_is_no_revision():
    typed = [("Free tick", 90), ("Free tickets", 50), ("Free tickets ", 50), (f"Free tickets{MORE}", 60)]
    assert kept(*typed) == [f"Free tickets{MORE}"]


def test_room_is_made_without_losing_a_best_or_a_replaced_text():
    with_picture = [(f"Try {number}.", 81 + number, "picture") for number in range(12)]
    texts = kept(("Replaced", 20, "plain", True), ("Best", 80, "plain"), *with_picture)
    assert texts == ["Replaced", "Best", *(text for text, *_ in with_picture[-8:])]
