"""Small workbooks that ask for gigabytes."""

import io
import subprocess
import sys
import zipfile

import pytest
from tests.history.exports import bring, stored
from tests.history.files.test_tables import ROWS, workbook

from draftcast.errors import TooLargeError
from draftcast.history.files import workbooks

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
CAP = 700 * 2**20
UNDER_A_CAP = f"""
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, ({CAP}, {CAP}))
from draftcast.errors import TooLargeError
from draftcast.history.files.inputs import Input
from draftcast.history.files.sheets import sheets
for name in sys.argv[1:]:
    try:
        sheets(Input.at(Path(name)), sense=len)
    except TooLargeError as error:
        print(error)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)
"""


def packed(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(rows, shared="a"):
    with zipfile.ZipFile(io.BytesIO(workbook([["a"]]))) as plain:
        members = {name: plain.read(name) for name in plain.namelist()}
    members["xl/worksheets/sheet2.xml"] = f"<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>"
    members["xl/sharedStrings.xml"] = f"<sst {MAIN}><si><t>{shared}</t></si></sst>"
    return packed(members)


def ods(cell):
    row = f'<table:table-row table:number-rows-repeated="90000">{cell}</table:table-row>'
    body = f'<office:spreadsheet><table:table table:name="a">{row}</table:table></office:spreadsheet>'
    members = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": "<manifest/>"}
    return packed(members | {"content.xml": f"<office:document-content>{body}</office:document-content>"})


FAR_CELL = xlsx('<row r="1"><c r="A1"><v>1</v></c></row><row r="999999"><c t="n" r="T999999"><v>1</v></c></row>')
BOMBS = {
    "far.xlsx": FAR_CELL,
    "farthest.xlsx": xlsx('<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>'),
    "one text everywhere.xlsx": xlsx(("<row>" + '<c t="s"><v>0</v></c>' * 20 + "</row>") * 5000, "a" * 32_000),
    "repeated.ods": ods(
        '<table:table-cell table:number-columns-repeated="999" office:value-type="float" office:value="1"/>'
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_they_are_refused_within_a_cap_on_memory(tmp_path):
    for name, content in BOMBS.items():
        (tmp_path / name).write_bytes(content)
    command = [sys.executable, "-c", UNDER_A_CAP, *(tmp_path / name for name in BOMBS)]
    *refusals, megabytes = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert ["MB of memory, which is the limit" in refusal for refusal in refusals] == [True] * len(BOMBS)
    assert int(megabytes) < 250


def test_the_watch_stops_a_reader_that_cannot_limit_itself(app, tmp_path, monkeypatch):
    program = tmp_path / "unlimited.py"
    program.write_text("import sys, time; sys.stdin.buffer.read(); held = b'a' * 2 * int(sys.argv[1]); time.sleep(60)")
    monkeypatch.setattr(workbooks, "_PROGRAM", program)
    monkeypatch.setattr(workbooks, "LEAST_MEMORY", 30 * 2**20)
    with pytest.raises(TooLargeError, match="over 30 MB"):
        bring(app, FAR_CELL, author="x:ada")


def test_a_stray_cell_within_the_limit_does_no_harm(app):
    bring(app, workbook([*ROWS, *[[]] * 5000, [*[None] * 99, "Note"]]), author="x:ada")
    assert len(stored(app)) == 2
