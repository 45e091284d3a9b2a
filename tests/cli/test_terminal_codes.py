"""Names in a file come from strangers, and a terminal obeys escape codes."""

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
