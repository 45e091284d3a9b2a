import re

import pytest
from tests.support.clients import client_for
from tests.support.stores import store

MARKUP = "<script>alert(1)</script>"
PATH = "/api/v1/authors/x:ada/results"


def post(day, likes, text="Peas are up", **fields):
    return {"author": "x:ada", "created_at": f"2024-{day}Z", "text": text, "likes": likes, "is_reply": False} | fields


def words(answer):
    assert answer.status_code == 200, answer.text
    return " ".join(re.sub(r"<style>.*</style>|<[^>]+>", " ", answer.text, flags=re.S).split())


@pytest.fixture
def ada(app, client):
    before = [post("02-26T09:00", 3), post("03-01T09:00", 50)]
    week = [post("03-03T23:30", 20, MARKUP, id="1764433000000000000"), post("03-05T09:00", 10)]
    store(app, [*before, *week, post("03-05T10:00", 99, is_reply=True)])
    client.patch("/api/v1/authors/x:ada", json={"time_zone": "Europe/Berlin", "goal": "likes"})
    return client


def test_an_unfinished_week_is_set_against_the_same_days_on_the_account_s_clock(ada):
    said = words(ada.get(f"{PATH}/summary"))
    assert "4 to 10 March 2024 2 posts went out, up to 5 March 2024. A typical one got 15 likes, against 3 on" in said
    assert "likes 30 3 on the same days of the week before" in said
    earlier = words(ada.get(f"{PATH}/summary?period=month&day=2024-02-11"))
    assert "February 2024 1 post went out. It got 3 likes." in earlier


def test_the_page_loads_nothing_and_its_posts_stay_text(ada):
    answer = ada.get(f"{PATH}/summary")
    assert re.findall(r'(?:src|href)="([^"]*)"', answer.text) == ["https://x.com/ada/status/1764433000000000000"]
    assert "<script" not in answer.text
    assert [policy[:18] for policy in answer.headers.getlist("Content-Security-Policy")] == ["default-src 'none'"]


def test_only_periods_with_posts_are_offered_or_summed_up(ada):
    review = ada.get(f"{PATH}/review").json
    names = ["4 to 10 March 2024", "26 February to 3 March 2024", "March 2024", "February 2024"]
    assert ([span["name"] for span in review["spans"]], review["proof"]) == (names, None)
    assert "no original post in 1 to 7 January 2024" in ada.get(f"{PATH}/summary?day=2024-01-02").json["message"]
    assert ada.get(f"{PATH}/summary?day=0001-01-01").status_code == 422


def test_another_account_s_token_reads_none_of_it(ada, app):
    stranger = client_for(app, author_id=store(app, [post("03-05T09:00", 1, author="x:bo")]).id)
    assert {stranger.get(PATH + rest).status_code for rest in ("", "/review", "/summary")} == {403}
