import csv
import io
from datetime import UTC, date, datetime, time

import openpyxl
import pytest
from tests.history.exports import (
    START,
    bring,
    day,
    stored,
    x_id,
)

from draftcast.errors import InvalidInputError
from draftcast.history.questions import AmbiguousDatesError, ColumnsError

ROWS = [
    ["Date", "Post text", "Likes", "Retweets"],
    ["2024-03-02 09:30", "Café crème, “très” bon; déjà vu\non two lines", "1200", "3"],
    ["2024-03-14 18:05", 'She said "sow them now"', "0", ""],
]
CLEAN = [
    (datetime(2024, 3, 2, 9, 30, tzinfo=UTC), ROWS[1][1], 1200, 3),
    (datetime(2024, 3, 14, 18, 5, tzinfo=UTC), ROWS[2][1], 0, None),
]


def text_file(rows=ROWS, encoding="utf-8", **dialect):
    file = io.StringIO(newline="")
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue().encode(encoding)


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def respelled(column, *values):
    return [ROWS[0], *([*row[:column], value, *row[column + 1 :]] for row, value in zip(ROWS[1:], values, strict=True))]


def read(app, content, **options):
    bring(app, content, **{"author": "x:ada"} | options)
    return [(post.created_at, post.text, post.likes, post.reposts) for post in stored(app)]


APART = [["Day", "Time", *ROWS[0][1:]], [date(2024, 3, 2), time(9, 30), *ROWS[1][1:]]]
APART += [[date(2024, 3, 14), time(18, 5), *ROWS[2][1:]]]
SAVED_AS = {
    "semicolons": text_file(delimiter=";"),
    "separator line": b"sep=;\r\n" + text_file(delimiter=";"),
    "tabs in UTF-16": text_file(encoding="utf-16", delimiter="\t"),
    "byte order mark": text_file(encoding="utf-8-sig", quoting=csv.QUOTE_ALL),
    "Windows-1252": text_file(encoding="cp1252"),
    "Mac line ends": text_file(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "title and totals": text_file(
        [["Posts, March"], [], ROWS[0], ROWS[1], [""] * 4, *ROWS[::2], ["Total", "", 1200, 3]]
    ),
    "other headers": text_file([[" PUBLISHED AT (UTC) ", "message", "Total Favourites", "shares"], *ROWS[1:]]),
    "day first": text_file(respelled(0, "02/03/2024 09:30", "14/03/2024 18:05")),
    "month first": text_file(respelled(0, "3/2/24 9:30 AM", "3/14/24 6:05 PM")),
    "grouped digits": text_file(respelled(2, "1.200", "0,0"), delimiter=";"),
    "date and time apart": text_file(APART),
    "serial dates": text_file([APART[0], [45353, *APART[1][1:]], [45365.0, *APART[2][1:]]]),
    "workbook": workbook([["Read me"]], [[], ["", "Posts"], *(["", *row] for row in ROWS)]),
    "workbook with typed cells": workbook(APART),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_table_reads_alike_however_it_was_saved(app, form):
    assert read(app, SAVED_AS[form]) == CLEAN


def test_one_accent_far_down_a_file_is_read_rightly(app):
    start = "date,likes,text\n2024-03-02,1,"
    text = "a" * (65_535 - len(start)) + "é"
    assert read(app, start + text)[0][1] == text


def test_tabs_without_quoting_keep_their_quotation_marks(app):
    assert read(app, 'date\ttext\tlikes\n2024-03-02\t"Peas," she said\t1\n')[0][1] == '"Peas," she said'


def test_dates_that_could_go_either_way_are_asked_about(app):
    file = text_file(respelled(0, "02/03/2024", "04/03/2024"))
    with pytest.raises(AmbiguousDatesError, match=r"Row 2: .*02/03/2024"):
        read(app, file)
    assert [row[0].month for row in read(app, file, date_order="day-first")] == [3, 3]


def test_times_without_a_zone_are_in_the_one_given_or_said_to_be_utc(app):
    assert "read as UTC" in bring(app, text_file(), author="x:bob").notes[0]
    assert bring(app, text_file(), author="x:ada", time_zone="europe/paris").notes == []
    assert [post.created_at.hour for post in stored(app)] == [8, 17, 9, 18]


def test_unusual_columns_can_be_mapped(app):
    file = text_file([["Out on", "Words", "Hugs", "Retweets"], *ROWS[1:]])
    with pytest.raises(ColumnsError, match=r"the text or the time.*'Out on', 'Words', 'Hugs'"):
        read(app, file)
    columns = {"text": "words", "created_at": "Out on", "likes": "Hugs"}
    with pytest.raises(ColumnsError, match="No column is headed 'Eyes'"):
        read(app, file, columns=columns | {"views": "Eyes"})
    assert read(app, file, columns=columns) == CLEAN


@pytest.mark.parametrize("ids", [("1.7E+18", "1.7E+18"), ("1770000000000000000",) * 2, ("1", "2")])
def test_rounded_ids_and_row_numbers_are_not_identities(app, ids):
    assert read(app, text_file([[first, *row] for first, row in zip(("ID", *ids), ROWS, strict=True)])) == CLEAN
    assert [post.id for post in stored(app)] == [None, None]


def test_a_schedulers_report_keeps_to_the_authors_network(app):
    rows = [["Network", "Profile", "Post Type", "Date", "Post", "Link", "Likes"]]
    rows += [["X", "Ada L", "Photo", "2024-03-02", "'+1 for peas", "https://seeds.example/a", 4]]
    rows += [[network, "Ada L", "Text", "2024-03-03", "Elsewhere", "", 99] for network in ("Facebook", "Bluesky")]
    rows += [
        ["X", "Ada L", "Direct Message", "2024-03-04", "Secret", "", 0],
        ["X", "", "", "2099-01-01", "Soon", "", ""],
    ]
    left_out = bring(app, text_file(rows), author="x:ada").left_out
    assert left_out == {
        "from another network": 2,
        "direct or followers-only": 1,
        "not posted yet, or without a time": 1,
    }
    assert [(p.text, p.has_media, p.urls) for p in stored(app)] == [("+1 for peas", True, ("https://seeds.example/a",))]


@pytest.mark.parametrize("written_id", [x_id(START), "1.77E+18"])
def test_translated_analytics_are_read_by_position_with_the_time_in_the_id(app, written_id):
    link = f"https://x.com/Ada/status/{x_id(START)}"
    rows = [[f"列{n}" for n in range(17)], [written_id, "Wed, Mar 20, 2024", "@bob A &amp; B", link, *range(104, 117)]]
    rows.append(["", "", "", "https://x.com/Ada/status/undefined", *[0] * 13])
    assert bring(app, text_file(rows)).left_out == {"not a post": 1}
    (post,) = stored(app)
    assert (str(post.author), post.id, post.created_at, post.text) == ("x:ada", x_id(START), START, "@bob A & B")
    assert (post.views, post.likes, post.replies, post.reposts, post.clicks, post.kind) == (
        104,
        105,
        110,
        111,
        114,
        "reply",
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('Date,Impressions,Likes\n"Fri, Feb 6, 2026",90,2\n', "totals for each day"),
        ("Date,Text\n2024-03-02,Peas\n", "any count"),
        ("Date,Text,Likes\n2024-03-02,Peas, beans,3\n", "Row 2: It has more cells"),
        ('Date,Text,Likes\n2024-03-02,"Peas,3\n2024-03-03,Beans,4\n', "Line 2 .* stray quotation mark"),
        ("Date,Text,Likes\n2024-03-02,Peas,3\nsoon,Beans,4\n", "Row 3: The time .*'soon'"),
        ("Date,Text,Likes\n2024-03-02,Peas,lots\n", "Row 2: `likes` .*'lots'"),
        ("Date,Text,Likes\n13/03/2024,Peas,1\n03/14/2024,Beans,1\n", "Some dates have the day first"),
        ("Date,Text,Likes,Likes\n2024-03-02,Peas,1,2\n", "Two columns are headed 'Likes'"),
        ("Date,Text,Likes\n2024-03-02,,1\n", "text is empty"),
        ('# My posts\n{"text": "Peas", "likes": 1}\n', "Line 1 is not valid JSON"),
        ("Words,When,Applause\nHello everyone,2024-01-01,3\n", "No column was recognised for the text"),
        ("Dear diary\n", "no format that Draftcast reads"),
        (b"\xd0\xcf\x11\xe0 not a workbook", "workbook cannot be read"),
        (" \n", "empty"),
    ],
)
def test_what_cannot_be_read_safely_is_refused_with_its_place(app, content, message):
    with pytest.raises(InvalidInputError, match=message):
        read(app, content)
    assert stored(app) == []


@pytest.mark.parametrize("encoding", ["cp1251", "cp932", "gb18030", "cp949"])
def test_other_encodings_are_not_taken_for_damaged_utf_8(app, encoding):
    text = {"cp1251": "Горох взошёл на северной грядке", "cp932": "北の畑でえんどう豆の芽が出ました"}.get(encoding)
    text = text or {"gb18030": "北边菜地里的豌豆今天发芽了", "cp949": "북쪽 밭에 완두콩 싹이 났습니다"}[encoding]
    assert read(app, text_file(respelled(1, text, text), encoding))[0][1] == text


def test_one_cut_letter_leaves_the_rest_in_utf_8(app):
    assert read(app, text_file().replace(b"now", b"now\xe2\x80")) == CLEAN


def linking(*links, header="Link"):
    rows = [[f"{day(n):%Y-%m-%d %H:%M}", f"Post {n}", link, n] for n, link in enumerate(links)]
    return text_file([["Date", "Text", header, "Likes"], *rows])


@pytest.mark.parametrize(
    "links",
    [
        ["https://www.youtube.com/watch?v=a", "https://www.youtube.com/watch?v=b", ""],
        [f"https://x.com/bob/status/{x_id(day(n - 0.2))}" for n in range(3)],
        [f"https://x.com/{name}/status/{x_id(day(-9))}" for name in ("bob", "ada", "cy")],
        ["https://bsky.app/profile/bo.bsky.social/post/3kabcdefghijk", "https://social.example/@bo/111111111111111111"],
        [f"https://x.com/ada/status/{x_id(day(n - 1))}" for n in range(3)],
    ],
    ids=["videos", "one other's posts", "one's own among others'", "other networks' posts", "one's own earlier ones"],
)
def test_a_link_column_of_what_the_posts_link_to_loses_no_row(app, links):
    assert bring(app, linking(*links), author="x:ada").left_out == {}
    expected = [("x:ada", None, (link,) if link else None) for link in links]
    assert [(str(post.author), post.id, post.urls) for post in stored(app)] == expected


def test_a_link_column_of_the_posts_own_addresses_tells_their_authors(app):
    own = [f"https://x.com/{name}/status/{x_id(day(n))}" for n, name in enumerate(("ada", "bob"))]
    own += [f"https://social.example/@ada/{int(day(2).timestamp() * 1000) << 16}", "https://www.facebook.com/1/posts/2"]
    assert bring(app, linking(*own), author="x:ada").left_out == {"by another author": 2, "from another network": 1}
    assert [post.id for post in stored(app)] == [x_id(START)]
    with pytest.raises(InvalidInputError, match="by x:ada, not x:cy"):
        bring(app, linking(own[0]), author="x:cy")


def test_links_to_ones_own_posts_of_some_hours_before_are_asked_about(app):
    links = [f"https://x.com/ada/status/{x_id(day(n - 0.13))}" for n in range(3)]
    with pytest.raises(ColumnsError, match="'Link' may hold each post's own address"):
        bring(app, linking(*links), author="x:ada")
    bring(app, linking(*links), author="x:ada", columns={"permalink": ""})
    assert [(post.id, post.urls) for post in stored(app)] == [(None, (link,)) for link in links]
