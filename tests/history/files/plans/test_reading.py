import io
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import openpyxl
import pytest

from draftcast.errors import InvalidInputError
from draftcast.history.files.inputs import Input
from draftcast.history.files.plans.headers import Vocabulary
from draftcast.history.files.plans.reading import Answers, read_pasted, read_plan
from draftcast.history.files.plans.rows import RowReader
from draftcast.plugin import Layout
from draftcast_plugins.layouts.plan_words import PLAN_WORDS

VOCABULARY = Vocabulary([PLAN_WORDS])
NOW = datetime(2027, 1, 6, 15, tzinfo=UTC)  # a Wednesday
PEAS = "Peas are up in the north bed"


def reader(content, order=None, **columns):
    file = Input("plan", lambda: io.BytesIO(content.encode() if isinstance(content, str) else content))
    return RowReader(read_plan(file, Answers(columns, order, {"ada"}, VOCABULARY)), NOW)


def times(content, zone=UTC, **answers):
    rows = reader(content, **answers)
    return [(at := rows.when(row, zone).at) and f"{at:%Y-%m-%d %H:%M}" for row in rows.plan.rows]


def records(content, field, **answers):
    rows = reader(content, **answers)
    return [rows.record(row).get(field) for row in rows.plan.rows]


def workbook(rows, merged=(), links=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for area in merged:
        book.active.merge_cells(area)
    for cell, target in (links or {}).items():
        book.active[cell].hyperlink = target
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "names",
    [
        "Scheduled Date,Scheduled Time",
        "Publish date,Publish time",
        "Post Date,Post Time",
        "GoLiveDate,go_live_time",
        "Day,Hour",
        "Date to post,Time slot (24h)",
        "Date - Intl. format or prompt,Time",
        "Datum,Uhrzeit",
        "Fecha de publicación,Hora",
        "投稿日,時間",
    ],
)
def test_a_date_beside_a_time_is_read_under_any_usual_pair_of_names(names):
    assert times(f"Created,{names},Text\n2026-12-01 08:00,2027-03-04,09:30,{PEAS}\n") == ["2027-03-04 09:30"]


@pytest.mark.parametrize(
    ("day", "clock", "moment"),
    [
        ("46450", "09:30", "2027-03-04 09:30"),
        ("46450", "0.395833333", "2027-03-04 09:30"),
        ("46450.3958333", "", "2027-03-04 09:30"),
        ("2027-03-04 00:00:00", "9.30", "2027-03-04 09:30"),
        ("2027-03-04", "930", "2027-03-04 09:30"),
        ("2027-03-04", "9h30", "2027-03-04 09:30"),
        ("2027-03-04", "5.30 pm", "2027-03-04 17:30"),
        ("2027-03-04", "noon", "2027-03-04 12:00"),
        ("2027-03-04", "00:00", "2027-03-04 00:00"),
        ("2027-03-04", "TBD", "2027-03-04 12:00"),
        ("2027-03-04", "9:30 AM ET", "2027-03-04 14:30"),
        ("2027-03-04", "09:00-11:00", "2027-03-04 09:00"),
        ("2027-03-04T09:00-11:00", "", "2027-03-04 20:00"),
        ("2027-03-04T09:30:00.000Z", "", "2027-03-04 09:30"),
        ("2027-03-04 09:30+01:00", "", "2027-03-04 08:30"),
        ("Thu Mar 04 09:30:00 +0100 2027", "", "2027-03-04 08:30"),
        ("1804152600", "", "2027-03-04 09:30"),
        ("4. März 2027", "9 Uhr", "2027-03-04 09:00"),
        ("3月4日(木)", "9時30分", "2027-03-04 09:30"),
        ("Thu 4 Mar", "9am", "2027-03-04 09:00"),
        ("March 4th at 9:30", "", "2027-03-04 09:30"),
        ("Mon 4 Jan", "9am", "2027-01-04 09:00"),
        ("Sun 14/3", "9am", "2027-03-14 09:00"),
        ("4.3.", "9am", "2027-03-04 09:00"),
        ("30 Dec", "9am", "2026-12-30 09:00"),
        ("Monday", "09:00", "2027-01-11 09:00"),
        ("Wed", "17:00", "2027-01-06 17:00"),
        ("Wed", "09:00", "2027-01-13 09:00"),
        ("Dienstag", "17:00", "2027-01-12 17:00"),
        ("next Friday at 2 PM", "", "2027-01-08 14:00"),
        ("9am tomorrow", "", "2027-01-07 09:00"),
        ("", "09:00", "2027-01-07 09:00"),
    ],
)
def test_times_are_read_as_people_write_them(day, clock, moment):
    assert times(f"Date,Time,Text\n{day},{clock},{PEAS}\n") == [moment]


@pytest.mark.parametrize(
    ("names", "cells"),
    [
        ("Year,Month,Day,Hour,Minute", "2027,3,4,21,5"),
        ("Month,Day,Time,AM/PM", "March,4,9:05,PM"),
        ("Month,Date,Time", "March,2027-03-04,21:05"),
    ],
)
def test_a_time_may_stand_in_several_columns(names, cells):
    assert times(f"Text,{names}\nHi,{cells}\n") == ["2027-03-04 21:05"]


def test_weekdays_follow_a_column_of_weeks():
    content = "Week,Day,Text\n1,Thu,A\n,Fri,B\n2,Thu,C\n,Fri,D\n"
    assert times(content) == [f"2027-01-{day:02} 12:00" for day in (7, 8, 14, 15)]


@pytest.mark.parametrize("cell", ["soon", "March 2027", "Tue 4 Mar", "30 Feb", "Monday morning", "Mon 25:00", "Week 2"])
def test_a_time_that_is_unclear_fails_its_row(cell):
    rows = reader(f"Date,Text\n2027-03-04,Hi\n2027-03-05,Ho\n{cell},Hey\n")
    with pytest.raises(InvalidInputError, match="The time"):
        rows.when(rows.plan.rows[-1], UTC)


@pytest.mark.parametrize(
    ("header", "hour"),
    [
        ("Time (ET)", 13),
        ("TIME PT", 16),
        ("time (et)", 13),
        ("Time (UTC+2)", 7),
        ("Time (Berlin time)", 7),
        ("Time (BST)", 8),
    ],
)
def test_a_zone_in_the_header_prevails_over_the_account_s(header, hour):
    assert times(f"Date,{header},Text\n2027-07-01,09:00,Hi\n", ZoneInfo("Europe/London")) == [
        f"2027-07-01 {hour:02}:00"
    ]


def test_a_column_may_give_each_row_its_zone_and_a_shared_abbreviation_is_asked_about():
    assert times("Date,Time zone,Text\n2027-07-01 09:00,Asia/Tokyo,Hi\n") == ["2027-07-01 00:00"]
    for name in ("IST", "Delhi"):
        with pytest.raises(InvalidInputError, match=f"Which time zone is '{name}'"):
            times(f"Date (Optional),Time ({name}),Text\n2027-07-01,09:00,Hi\n")


def test_a_date_merged_over_rows_or_written_once_holds_for_them_all():
    rows = [
        [None, "Date", "Time", "Text"],
        [None, date(2027, 3, 4), time(9), "One"],
        [None, None, None, "Two"],
        [None, "Week two"],
        [None, date(2027, 3, 11), timedelta(hours=9), "Three"],
        [None, None, 17 / 24, "Four"],
        [None, None, None, "Five"],
    ]
    expected = ["2027-03-04 09:00", "2027-03-04 12:00", "2027-03-11 09:00", "2027-03-11 17:00", None]
    assert times(workbook(rows, merged=["B2:B3", "B4:D4"])) == expected


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("title", ["", "March\n\n"])
def test_a_plan_without_a_header_loses_no_row(separator, title):
    rows = [("04/03/2027 09:30", PEAS, ""), ("14/03/2027 18:05", '"Frost, wind, rain, hail"', "example.org/frost")]
    content = title + "\n".join(map(separator.join, rows))
    assert times(content) == ["2027-03-04 09:30", "2027-03-14 18:05"]
    assert records(content, "text") == [PEAS, "Frost, wind, rain, hail"]
    assert records(content, "urls") == [None, ["https://example.org/frost"]]


def test_an_untimed_first_post_is_no_title():
    assert times(f"```csv\n,{PEAS}\n2027-03-04 09:30,Frost is coming tonight\n```") == [None, "2027-03-04 09:30"]


@pytest.mark.parametrize("cells", [("1", "2"), ("Post 1", "#2"), ("Peas", "Frost")])
def test_a_post_column_of_numbers_or_titles_yields_to_the_wording(cells):
    assert records("Post,Copy\n" + "".join(f"{cell},{PEAS}\n" for cell in cells), "text") == [PEAS] * 2


def test_pictures_and_links_are_read_from_every_column_of_theirs():
    cells = ["no image", "None needed", "text only", "kein Bild", "-", "", "no_parking.png", "✓", "Peas at dawn"]
    content = "Text,Picture Url 1,Picture Url 2,Image alt text\n" + "".join(f"Hi,,{cell},Peas\n" for cell in cells)
    assert records(content, "has_media") == [False] * 6 + [True] * 3
    linked = workbook([["Text", "Article link"], ["Hi", "Read it"]], links={"B2": "https://example.org/a"})
    assert records(linked, "urls") == [["https://example.org/a"]]


def test_replies_are_told_by_a_type_or_by_what_they_answer():
    assert records("Text,Post type\nHi,Reply\nHo,Text\n", "is_reply") == [True, None]
    assert records("Text,In reply to\nHi,https://x.com/bob/status/1234567\nHo,no\n", "is_reply") == [True, False]


@pytest.mark.parametrize(
    ("content", "field"),
    [
        ("Text,Due\nHi,2027-03-04\n", "created_at"),
        ("Text,Created,Due\nHi,2027-01-01,2027-03-04\n", "created_at"),
        ("Text,Day\nHi,1\n", "created_at"),
        ("Text,Date,Kick-off\nHi,2027-03-04,09:30\n", "clock"),
        ("Text,Date,Time\nHi,2027-03-04,after lunch\n", "clock"),
        ("Text,Who\nHi,@bob\n", "author"),
        ("Text,Who\nHi,Ada\n", "author"),
        ("Text,Sort\nHi,new\nHo,reply\n", "type"),
        ("Text,Thread?\nHi,yes\n", "continues_thread"),
    ],
)
def test_a_column_that_may_matter_is_asked_about_until_it_is_answered(content, field):
    with pytest.raises(InvalidInputError) as refusal:
        reader(content)
    assert (refusal.value.code, refusal.value.question["fields"]) == ("columns_needed", [field])
    assert field not in reader(content, **{field: ""}).plan.columns
    last = refusal.value.question["headers"][-1]
    assert reader(content, **{field: last}).plan.columns[field][0].name == last


def test_a_second_date_a_budget_or_a_setting_raises_no_question():
    assert records("Text,Twitter/X Can reply\nHi,EVERYONE\n", "is_reply") == [None]
    assert times("Text,Date,Approved on,Budget,Part\nHi,2027-03-04 09:00,2027-01-02,46000,1/3\n") == [
        "2027-03-04 09:00"
    ]


@pytest.mark.parametrize(
    ("pasted", "drafts"),
    [
        ("One, two\r\nThree", ["One, two", "Three"]),
        ("One\ntwo\n \n\nThree\n", ["One\ntwo", "Three"]),
        ("One\n\ntwo\n---\nThree", ["One\n\ntwo", "Three"]),
        ("One\n\ntwo\n---\n", ["One\n\ntwo"]),
        ("1. One\n2. Two", ["One", "Two"]),
        (f"Text\tDate\n{PEAS}\tMonday", [PEAS]),
        (f'Monday\t"{PEAS}\nat last"', [f"{PEAS}\nat last"]),
    ],
)
def test_pasted_text_is_split_into_drafts(pasted, drafts):
    rows = RowReader(read_pasted(pasted, Answers(vocabulary=VOCABULARY)), NOW)
    assert [rows.text(row) for row in rows.plan.rows] == drafts


def test_a_plugins_layouts_name_a_tools_headers_and_another_languages_words():
    columns = {"text": ["Chirp"], "created_at": ["Takes off"]}
    perch = Layout(name="perch", holds="plans", signs=[["Chirp"]], columns=columns, ignored=["Date"])
    finnish = Layout(name="finnish", holds="plans", columns={"clock": ["kello"], "has_media": ["kuva"]})
    content = f"Date;Message;Chirp;Takes off;Kello;Kuva 1\n2026-12-01;Ask Sam first;{PEAS};2027-03-04;09:30;a.jpg\n"
    answers = Answers(vocabulary=Vocabulary([PLAN_WORDS, perch, finnish]))
    plan = read_plan(Input("plan", lambda: io.BytesIO(content.encode())), answers)
    chosen = {field: [column.name for column in some] for field, some in plan.columns.items()}
    assert chosen == {"text": ["Chirp"], "created_at": ["Takes off"], "clock": ["Kello"], "has_media": ["Kuva 1"]}
