import csv
import io
import zipfile
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import openpyxl
import pytest
import xlsxwriter
from tests.support.clients import client_for
from tests.support.stores import stored_author
from tests.support.timelines import STRONG, WEAK

from draftcast.history.files.plans.reading import MOST_ROWS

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


def test_the_workbook_that_comes_back_is_the_one_that_was_sent(client):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet("Plan")
        sheet.merge_range("B1:E1", "March", book.add_format())
        sheet.write_row("B3", ["Text", "Link", "Date"], book.add_format({"bold": True}))
        sheet.write_row("B5", [STRONG])
        sheet.write_url("C5", "https://example.org/a", string="Read it")
        sheet.write_formula("D5", '="2030-03-14"', value="2030-03-14")
        sheet.write_comment("B5", "Ask Ann")
        sheet.set_column("E:XFD", None, None, {"hidden": True})
        (chart := book.add_chart({"type": "bar"})).add_series({"values": "=Plan!$A$1:$A$2"})
        book.add_worksheet("Notes").insert_chart("A1", chart)
    first = send(client, file.getvalue(), "spreadsheet").data
    before, after = zipfile.ZipFile(file), zipfile.ZipFile(io.BytesIO(first))
    assert [it for it in before.namelist() if before.read(it) != after.read(it)] == ["xl/worksheets/sheet1.xml"]
    sheet = openpyxl.load_workbook(io.BytesIO(first)).active
    assert (sheet["F3"].value, sheet["F3"].font.bold, sheet["L5"].value) == ("Draftcast score", True, "x:ada")
    assert (sheet["C5"].hyperlink.target, sheet["D5"].value) == ("https://example.org/a", '="2030-03-14"')
    assert (sheet.column_dimensions["E"].hidden, sheet.column_dimensions["F"].hidden) == (True, False)
    assert send(client, first).json["rows"] == send(client, file.getvalue()).json["rows"]
    again = openpyxl.load_workbook(io.BytesIO(send(client, first, "spreadsheet").data)).active
    assert list(again.values) == list(sheet.values)


def test_a_workbook_without_a_header_gets_cells_that_name_themselves(client):
    first = send(client, workbook(["2030-03-14 09:00", STRONG]), "spreadsheet").data
    (row,) = openpyxl.load_workbook(io.BytesIO(send(client, first, "spreadsheet").data)).active.values
    assert (row[1], row[8], len(row)) == (STRONG, "Draftcast account: x:ada", 14)


def test_each_row_is_scored_for_the_account_that_it_names_or_the_reader_is_asked(app, client):
    stored_author(app, "bluesky:ada.example.org", count=5)
    content = (
        "Text,Account,Platform\nA,'@ada.example.org,\nB,,Bluesky\nC,ada,Bluesky\nD,,X / Facebook\nE,HQ,\nF,,Mastodon\n"
    )
    refusal = send(client, content).json
    assert (refusal["error"], refusal["question"]) == ("accounts_needed", {"names": ["HQ", "Mastodon"]})
    rows = send(client, content, accounts=["HQ=x:ada", "Mastodon="]).json["rows"]
    assert [row["author"] for row in rows] == ["bluesky:ada.example.org"] * 3 + ["x:ada"] * 2 + [None]
    ticks = send(client, "Text,Facebook,Twitter/X,Bluesky\nA,true,false,false\nB,true,false,true\nC,false,true,true\n")
    assert [row["author"] for row in ticks.json["rows"]] == [None, "bluesky:ada.example.org", "x:ada"]


def tokyo(row):
    return datetime.fromisoformat(row["created_at"]).astimezone(ZoneInfo("Asia/Tokyo"))


def test_untimed_rows_get_a_time_within_their_limits_and_are_scored_for_it(client):
    lines = ["Text,Date,Earliest,Latest", "Timed,2030-03-04 11:00,,", "On a day,2030-03-04,,", "Free,,,"]
    lines += ["Evening,,19:30,20:00", "Midweek,,Tue,Wed", "Embargo,,2030-04-01 15:00,", "Late,,,2020-01-01"]
    plan = send(client, "\n".join(lines), start="2030-03-04", days=5).json
    timed, on_a_day, free, evening, midweek, embargo = map(tokyo, plan["rows"][:6])
    assert [row["time_chosen"] for row in plan["rows"]] == [False] + [True] * 5 + [False]
    assert (timed.hour, on_a_day.day, abs(on_a_day - timed) >= timedelta(hours=4)) == (11, 4, True)
    assert time(19, 30) <= evening.time() <= time(20)
    assert midweek.day in (5, 6)
    assert len({each.day for each in (free, evening, midweek)} & {5, 6, 7, 8}) == 3
    assert embargo >= datetime.fromisoformat("2030-04-01T15:00+09:00")
    assert [warning["code"] for warning in plan["rows"][6]["warnings"]] == ["no_time"]
    assert "just spaced" in plan["timing"]["x:ada"]
    draft = {"text": "Free", "author": "x:ada", "created_at": free.isoformat()}
    assert plan["rows"][2]["score"] == pytest.approx(client.post("/api/v1/score", json=draft).json["score"])


def test_the_hours_asked_for_hold_unless_a_row_has_its_own(client):
    content = "Text,Earliest,Latest\nA,,\nB,2030-03-04 06:30,\nC,2030-03-04 18:00,2030-03-04 18:30\n"
    rows = send(client, content, start="2030-03-04", days=1, earliest="05:00", latest="07:00").json["rows"]
    assert [tokyo(row).hour for row in rows] == [5, 7, 18]


def test_rows_that_repeat_or_crowd_each_other_are_warned_of(app, client):
    stored_author(app, "x:other", count=5)
    same = "Peas and beans are up in the north bed"
    lines = [f"{same},2030-03-04 09:00,", "Hi,2030-03-04 09:20,", f"{same} now,2030-03-05 09:00,"]
    lines += [f"{same},2030-03-04 09:00,x:other", "Read [LINK],2020-01-01 09:00,"]
    rows = send(client, "\n".join(["Text,Date,Account", *lines])).json["rows"]
    assert [[each["text"] for each in row["warnings"]] for row in rows] == [
        ["This goes out only 20 minutes from row 3.", "This nearly repeats row 4."],
        ["This goes out only 20 minutes from row 2."],
        ["This nearly repeats row 2."],
        [],
        ["Its time has passed."],
    ]
    assert [each["code"] for each in rows[4]["checks"]] == ["placeholder"]


def test_the_demo_s_drafts_get_its_good_hours_and_the_advice_s_best_suggestion(demo):
    texts = [f"The otters had their {meal} behind the scenes" for meal in ("breakfast", "lunch", "tea")]
    form = {"drafts": "\n".join(texts), "author": str(demo.author), "days": 7}
    plan = demo.client.post("/api/v1/plans/scores", data=form).json
    assert "Time makes a difference" in plan["timing"][str(demo.author)]
    for row in plan["rows"]:
        advice = demo.ask("advice", row["text"], created_at=row["created_at"], has_media=False)
        assert row["score"] > advice["best_times"][0]["score"] - 5
        assert row["suggestion"] == {
            name: pytest.approx(advice["suggestions"][0][name]) for name in ("score", "gain")
        } | {name: advice["suggestions"][0][name] for name in ("kind", "text", "draft")}


def test_schedulers_get_their_own_columns_with_the_times_that_were_shown(client):
    content = "Text,Link,Image,Type\n@bob hi,example.org/a,,\n=1+1,,https://example.org/p.png,\nThanks,,,Reply\n"
    shown = [f"{tokyo(row):%Y-%m-%d %H:%M}" for row in send(client, content, days=3).json["rows"][:2]]
    buffer, publer = (send(client, content, "spreadsheet", days=3, format=name) for name in ("buffer", "publer"))
    assert list(csv.reader(io.StringIO(buffer.text))) == [
        ["Text", "Image URL", "Tags", "Posting Time"],
        ["@bob hi https://example.org/a", "", "", shown[0]],
        [" =1+1", "https://example.org/p.png", "", shown[1]],
    ]
    assert list(csv.reader(io.StringIO(publer.text)))[1] == [shown[0], "@bob hi", "https://example.org/a"] + [""] * 9
    for download in (buffer, publer):
        assert [f"{tokyo(row):%Y-%m-%d %H:%M}" for row in send(client, download.data).json["rows"]] == shown


def test_a_scheduler_gets_a_file_for_each_account_and_none_past_its_limit(app, client):
    stored_author(app, "x:other", count=5)
    answer = send(client, "Text,Account\nHo,x:other\n" + "Hi,\n" * 101, "spreadsheet", format="buffer")
    files = zipfile.ZipFile(io.BytesIO(answer.data))
    posts = {name: files.read(name).count(b"\n") - 1 for name in files.namelist()}
    assert posts == {"buffer-x-other.csv": 1, "buffer-x-ada.csv": 100, "buffer-x-ada-2.csv": 1}
