"""What the built-in editors may propose, before any model is asked."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from draftcast.modelling.hosting.editing import checked_edits, fitted_editor
from draftcast.posts import Draft, Post
from draftcast_plugins.editors import draftcast_editors

EDITORS = {editor.name: editor for editor in draftcast_editors()}
LINK = "https://a.org/b"
ONE, TWO = "The new wing opens on Friday at last.", "Doors stay open until late for everyone."


def edited(kind, text, history=(), days_apart=10, alike=True, **details):
    start = datetime(2024, 1, 1, tzinfo=UTC)
    posts = [Post(each, created_at=start + timedelta(days_apart * at)) for at, each in enumerate(history)]
    editor, similar = fitted_editor(EDITORS[kind], posts), [post.draft for post in posts[:3] if alike]
    return [edit.draft.text for edit in checked_edits(editor, Draft(text, **details), similar)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We’re so excited to announce that doors open at six today.", ["Doors open at six today."]),
        ("ICYMI: iPhones are back in stock.", ["iPhones are back in stock."]),
        ("FYI, example.org is down for a day.", ["example.org is down for a day."]),
        ("The roof is new. Check it out! #a", ["The roof is new. #a"]),
        ("The roof is really good.", ["The roof is good."]),
        (f"A tour of the roof {LINK} via @YouTube", [f"A tour of the roof {LINK}"]),
        ("Zur Erinnerung: morgen bleibt die Mensa zu.", ["Morgen bleibt die Mensa zu."]),
        ("Напоминаем, что музей завтра открыт до восьми.", ["Музей завтра открыт до восьми."]),
        ("ちなみに、明日は図書館が休みです。", ["明日は図書館が休みです。"]),
        ("It is not very good, a very old one, thanks very much.", []),
        ("She said “this is really good” twice.", []),
        ("We are pleased to announce our new dean.", []),
        (f"A tour of the roof {LINK} via @friend", []),
        ("Our cat is still missing. Please RT", []),
    ],
)
def test_a_cut_keeps_the_grammar_and_the_facts(text, expected):
    assert edited("cut", text) == expected


@pytest.mark.parametrize(
    ("first", "gap", "second"),
    [
        ("On 3. May Prof. Example opens the new wing in St. Gallen at last.", " ", TWO),
        ("He said “It is done. It is paid for.” and left the hall! 🎉", " ", TWO),
        (ONE, "\n", TWO),
        ("A word from our oldest volunteer:", " ", "“I would not miss the opening for anything”"),
        ("新しい図書館は金曜日に開きます。", "", "夜は九時まで誰でも入ることができます。"),
        ("नया पुस्तकालय शुक्रवार को खुलेगा।", " ", "सभी लोग रात नौ बजे तक आ सकते हैं।"),
        ("هل زرتم المكتبة الجديدة في وسط المدينة؟", " ", "الأبواب مفتوحة للجميع حتى الساعة التاسعة."),
    ],
)
def test_a_paragraph_starts_only_where_a_sentence_surely_does(first, gap, second):
    assert edited("break_line", first + gap + second) == [f"{first}\n\n{second}"]


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE} Wow.",
        f"{ONE} Which is good news for us.",
        f"{ONE} #news Photo: Ann Other and friends",
        f"To bring\n- a coat\n- a hat. {ONE} {TWO}",
    ],
)
def test_no_paragraph_is_made_of_a_scrap_or_within_a_list(text):
    assert edited("break_line", text) == []


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("link_line", f"{ONE} {LINK}", [f"{ONE}\n\n{LINK}"]),
        ("link_line", f"{ONE} Book here: {LINK}", [f"{ONE} Book here:\n{LINK}"]),
        ("link_line", f"{ONE} 👉 {LINK}", [f"{ONE}\n\n👉 {LINK}"]),
        ("link_line", f"ห้องสมุดใหม่จะเปิดวันศุกร์นี้ {LINK}", [f"ห้องสมุดใหม่จะเปิดวันศุกร์นี้\n{LINK}"]),
        ("link_line", f"{ONE} Book at {LINK}", []),
        ("link_line", f"{ONE} Book 👉 {LINK}", []),
        ("link_line", f"{ONE} https://x.com/a/status/1", []),
        ("hashtag_line", f"{ONE} #art #news", [f"{ONE}\n\n#art #news"]),
        ("hashtag_line", "Share your own photos of the day with #WinterStories", []),
        ("move_link", f"It is out. {LINK} Tell us more. #a", [f"It is out. Tell us more. {LINK} #a"]),
        ("move_link", f"It is out. {LINK} #news", []),
        ("move_link", f"Go to {LINK} for more.", []),
    ],
)
def test_a_link_or_hashtag_moves_only_if_no_sentence_needs_it(kind, text, expected):
    assert edited(kind, text) == expected


@pytest.mark.parametrize(
    ("first", "second", "leads"),
    [
        ("What a week for all of us.", "Lisbon is to open a night library with 40,000 books in March.", True),
        ("Lisbon is to open a night library.", "It will have 40,000 books for you to read in March.", False),
        ("Lisbon is to open a night library.", "The building is to have room for 400 readers in March.", False),
        ("Die Stadt hat eine neue Bibliothek.", "Dafür wurde sie von der Stiftung Lesen mit Gold geehrt.", False),
        (
            "Kaupunki avaa uuden kirjaston.",
            "Se sai Lukusäätiöltä kultaisen palkinnon jo viime viikolla Turussa.",
            False,
        ),
    ],
)
def test_a_sentence_leads_only_if_it_is_known_to_stand_alone(first, second, leads):
    assert edited("lead", f"{first} {second}") == [f"{second} {first}"] * leads


@pytest.mark.parametrize(
    ("text", "history", "expected"),
    [
        ("the roof is on.", [ONE], ["The roof is on."]),
        ("the roof is on.", [ONE.lower()], []),
        ("npm is down.", [ONE], []),
        ("The roof is on!!!", [], ["The roof is on!"]),
        ("Congratulations to the whole team.", [], ["Congratulations to the whole team!"]),
        (f"{ONE} {TWO[:-1]}", [], [f"{ONE} {TWO}"]),
        (f"{ONE[:-1]} {LINK}", [TWO], [f"{ONE} {LINK}"]),
        (f"{ONE}..", [], [ONE]),
        ("新しい図書館は金曜日に開きます", [ONE], ["新しい図書館は金曜日に開きます。"]),
        (ONE[:-1], ["no stops here"], []),
        ("Does anyone know when it opens", [ONE], []),
        (f"You can book a place at {LINK}", [ONE], []),
        ("ห้องสมุดใหม่จะเปิดวันศุกร์นี้", [ONE], []),
    ],
)
def test_punctuation_follows_the_draft_or_the_author(text, history, expected):
    assert edited("punctuate", text, history) == expected


def test_an_image_is_not_proposed_where_a_link_may_be_one():
    assert edited("add_media", "Look https://t.co/abc", has_media=False)
    assert not edited("add_media", "Look https://t.co/abc")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"New shoes. #shoes #style {LINK}", [f"New shoes. #style {LINK}"]),
        ("New shoes. #shoes", []),
        ("Win them. #a #b #c #usonly", []),
        ("Journalism is no crime. #FreeThePress #Chile", []),
        ("Floods again. #Chile #ad #AD #WaterNow", ["Floods again. #Chile #ad #AD"]),
        ("We love #rivers and #tarns", ["We love rivers and #tarns"]),
    ],
)
def test_only_a_hashtag_that_says_nothing_needed_is_dropped_and_never_the_last(text, expected):
    assert edited("drop_hashtag", text, ["Big rivers"] * 3) == expected


def test_a_hashtag_is_added_only_if_it_lasts_and_states_no_fact():
    def added(tag, text=f"Telescope mirror cleaned. {LINK}", others=(), **options):
        return edited("add_hashtag", text, [*[f"Telescope mirror polished again. {tag}"] * 5, *others], **options)

    assert added("#Astro") == [f"Telescope mirror cleaned. {LINK} #Astro"]
    assert added("#Astro", f"Mirror 👉 {LINK}") == [f"Mirror 👉 {LINK} #Astro"]
    assert added("#Astro", "Mirror. https://x.com/a/status/1") == ["Mirror. #Astro https://x.com/a/status/1"]
    assert added("#telescope") == [f"#Telescope mirror cleaned. {LINK}"]
    assert added("#Astro", days_apart=1) == added("#Astro", "Lunch was good.") == added("#Astro", alike=False) == []
    assert added("#Astro", "Telescope mirror cleaned. #Astro2031") == []
    assert added("#Astro", others=["Nothing"] * 40) == []  # given up over a year ago
    for dated_or_binding in ("#Astro2024", "#TelescopeTuesday", "#AstroConf", "#ad"):
        assert added(dated_or_binding) == []
    assert added("#Chile", others=["Off to Chile"]) == []
    history = ["Telescope mirror polished again. #Astro"] * 5
    assert edited("swap_hashtag", "Telescope mirror cleaned. #mirror", history) == ["Telescope mirror cleaned. #Astro"]


PIECES = [*f"{ONE} {TWO} really ICYMI: Wow!! ... 3. 7:30 @ann #wing #a {LINK} 👉 🎉 “ ” ( : 図書館。".split(), "\n"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from([" ", " ", ""]))
def test_no_editor_fails_or_breaks_a_link_a_mention_or_a_number(pieces, gap):
    for kind in EDITORS:
        edited(kind, gap.join(pieces), [f"{ONE} #wing"] * 5)  # the host's check raises
