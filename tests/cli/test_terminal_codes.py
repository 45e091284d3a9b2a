"""Names in a file come from strangers, and a terminal obeys escape codes."""

import os
import subprocess
import sys

from tests.history.exports import write_zip

from draftcast.cli.shell import print_table

NAME, SHOWN = "a\x1b]0;OWNED\x07", "a\\x1b]0;OWNED\\x07"


def test_a_members_name_is_shown_as_plain_text(draftcast, tmp_path):
    archive = write_zip(tmp_path / "a.zip", {f"{NAME}/data/tweets.js": "window.YTD.tweets.part0 = [{"})
    output = draftcast("import", archive).output
    assert (SHOWN in output, "\x1b" in output) == (True, False)


def test_so_is_every_cell_of_a_listing(capsys):
    print_table(["Detail"], [[NAME]])
    assert capsys.readouterr().out == f"Detail\n{SHOWN}\n"


def test_redirected_output_is_utf_8_whatever_the_system_s_encoding(tmp_path):
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "draftcast.log").write_text("Zoë 🌱\n", encoding="utf-8")
    done = subprocess.run([sys.executable, "-m", "draftcast.cli", "logs"], env=variables, capture_output=True)
    assert done.stdout.decode().strip() == "Zoë 🌱"
