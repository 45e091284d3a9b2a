import csv
import io
from datetime import date, datetime, time

import openpyxl
import pytest
from tests.support.clients import client_for
from tests.support.stores import stored_author
from tests.support.timelines import STRONG, WEAK

from draftcast.history.files.plans import MOST_ROWS

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@friend hello", "{=1+1}", '=HYPERLINK("https://example.org")']


@pytest.fixture(autouse=True)
def ada(app, client):
    author = stored_author(app, count=5)
    client.patch("/api/v1/authors/x:ada", json={"time_zone": "Asia/Tokyo"})
    return author


def send(client, content, route="scores", **fields):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return client.post(f"/api/v1/plans/{route}", data={"file": (file, "plan"), "author": "x:ada"} | fields)


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell in (cell for row in book.active for cell in row if cell.data_type == "f"):
        cell.data_type = "s"
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        f'Text,Date,Time,Image\n"{STRONG}",2030-03-14,09:30,yes\n',
        f"Plan for March\n\nPOST;Scheduled at;Image URL\n;;\n{STRONG};14.03.2030 9:30;https://example.org/a.png\n",
        f"Message\tDate (UTC)\tMedia\r\n{STRONG}\t3/14/2030 12:30 AM\tx\r\n".encode("utf-16"),
        workbook(["Copy", "Day", "Time", "Photo"], [STRONG, date(2030, 3, 14), time(9, 30), True]),
    ],
    ids=["plain", "titled", "UTF-16", "workbook"],
)
def test_a_row_gets_the_score_of_its_draft_at_its_time_in_the_account_s_zone(client, content):
    draft = {"text": STRONG, "author": "x:ada", "created_at": "2030-03-14T00:30:00Z", "has_media": True}
    expected = client.post("/api/v1/score", json=draft).json
    (row,) = send(client, content).json["rows"]
    assert datetime.fromisoformat(row["created_at"]) == datetime.fromisoformat(draft["created_at"])
    assert (row["score"], row["forecast"]) == (expected["score"], expected["forecast"][expected["goal"]])


def test_a_day_without_a_time_is_scored_for_noon_and_midnight_for_midnight(client):
    rows = send(client, "Text,Date\nOne,2030-03-14\nTwo,2030-03-14 00:00\n").json["rows"]
    assert [datetime.fromisoformat(row["created_at"]) for row in rows] == [
        datetime.fromisoformat(f"2030-03-14T{hour}:00+09:00") for hour in ("12", "00")
    ]


def test_each_row_that_cannot_be_scored_says_why_and_the_rest_go_on(app, ada):
    stored_author(app, "x:other", count=5)
    lines = ["Text,Date,Account,Network", f"{WEAK},,ada,X", ",2030-01-01,,", "Hi,soon,,", "Hi,,x:other,", "Hi,,,TikTok"]
    rows = send(client_for(app, author_id=ada.id), "\n".join([*lines, "Hi,,,,there", "long " * 60])).json["rows"]
    causes = ["general model", "is empty", "'soon'", "not among your", "another network", "more cells", "20 over"]
    assert [cause in row["note"] for cause, row in zip(causes, rows, strict=True)] == [True] * 7
    assert [row["row"] for row in rows if row["score"] is not None] == [2, 8]


def test_a_column_of_colleagues_names_no_account(client):
    assert send(client, "Text,Author\nHi,Grace Hopper\n").json["rows"][0]["author"] == "x:ada"


@pytest.mark.parametrize(
    ("content", "code", "cause", "answer"),
    [
        ("Text,Date\nHi,01/02/2030\n", "date_order_needed", "Row 2", {"date_order": "day-first"}),
        ("Words,Owner\nHi,Ann\n", "columns_needed", "'Words', 'Owner'", {"columns": "text=Words"}),
        ("Date,Words,Type\n2030-03-14,Hi,Post\n", "columns_needed", "'Date', 'Words'", {"columns": "text=Words"}),
        ("Text,Text\nHi,Ho\n", "invalid_input", "Two columns", None),
        ("Text\n", "invalid_input", "no posts", None),
        ("", "invalid_input", "headed Text", None),
        (b"PK\x03\x04 cut short", "invalid_input", "damaged", None),
        ("Text\n" + "Hi\n" * (MOST_ROWS + 1), "too_large", "Split it", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_serve_is_refused_with_the_way_out(client, content, code, cause, answer):
    refusal = send(client, content).json
    assert refusal["error"] == code
    assert cause in refusal["message"]
    assert answer is None or send(client, content, **answer).status_code == 200


def test_the_workbook_keeps_each_cell_and_runs_none(client):
    rows = [[text, "007", 12.5, datetime(2030, 3, 14, 9, 30)] for text in FORMULAS]  # noqa: DTZ001 (cells have no zone)
    answer = send(client, workbook(["Text", "=Code", "Budget", "When"], *rows), "spreadsheet")
    header, *body = openpyxl.load_workbook(io.BytesIO(answer.data)).active
    assert [[cell.value for cell in row[:4]] for row in body] == rows
    assert {cell.data_type for row in (header, *body) for cell in row[:2]} == {"s"}
    assert header[4].value == "Draftcast score"
    assert all(1 <= row[4].value <= 99 for row in body)


def test_the_csv_guards_formulas_and_can_be_scored_again(client):
    rows = [[text, "-5", "2030-03-14"] for text in FORMULAS]
    first = send(client, workbook(["Text", "=Change", "Date"], *rows), "spreadsheet", format="csv").data
    table = list(csv.reader(io.StringIO(first.decode("utf-8-sig"))))
    assert [row[1] for row in table] == ["'=Change"] + ["-5"] * len(rows)
    assert not [row[0] for row in table if row[0][0] in "=+-@"]
    assert [row["text"] for row in send(client, first).json["rows"]] == FORMULAS
    assert send(client, first, "spreadsheet", format="csv").data == first
