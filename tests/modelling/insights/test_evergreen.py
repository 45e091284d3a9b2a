from datetime import UTC, datetime, timedelta

import pytest

from draftcast.modelling.insights.evergreen import evergreen_posts
from draftcast.modelling.insights.passing import names_a_time, names_an_event
from draftcast.posts import Draft, Post

NOW = datetime(2025, 1, 1, tzinfo=UTC)
LASTING = "Otters hold hands while they sleep, so that they do not drift apart"


@pytest.mark.parametrize(
    "text",
    [
        "The pool opens on Saturday for all the pups",
        "Our otters were counted in 2019 by the rangers",
        "Feeding is at 3pm by the big pool",
        "We just opened the big pool to the pups",
        "So many otters at #OtterCon24",
        "Desde hoy puedes visitar a las nutrias en la piscina grande",
        "Morgen schwimmen die jungen Otter zum ersten Mal im großen Becken",
        "Jutro wydry po raz pierwszy popłyną w dużym basenie",
        "明日はカワウソの赤ちゃんが初めて泳ぎます",
    ],
)
def test_a_post_of_its_day_is_told(text):
    assert names_a_time(Draft(text)) or names_an_event(Draft(text))


@pytest.mark.parametrize(
    "text",
    [
        LASTING,
        "An otter may eat 25% of its weight, or 2,000 shrimp https://otters.example/2019/05/diet",
        "Las nutrias duermen en el mar cogidas de la mano",
        "カワウソは流されないように手をつないで眠ります",
    ],
)
def test_a_lasting_post_is_not(text):
    assert (names_a_time(Draft(text)), names_an_event(Draft(text))) == (False, False)


def offered(*others):
    usual = [Post(f"note{at}", created_at=NOW - timedelta(days=5 * at), likes=at % 4) for at in range(80)]
    posts = [Post(text, created_at=NOW - timedelta(days=days), likes=likes) for text, days, likes in others]
    in_order = sorted([*usual, *posts], key=lambda post: post.created_at)
    return [post.text for post in evergreen_posts(in_order, "likes", NOW, 5)]


def test_a_best_post_is_offered_once_it_and_its_repeats_have_rested():
    assert offered((LASTING, 91, 50), (f"{LASTING}!", 200, 40)) == [LASTING]
    assert offered((LASTING, 89, 50)) == offered((LASTING, 200, 1)) == []
    assert offered((LASTING, 200, 50), (f"Again: {LASTING}", 30, 0)) == []


def test_a_term_used_only_in_one_week_marks_an_event():
    tagged = (f"{LASTING} #Paddlefest", 200, 50)
    assert offered(tagged, ("#Paddlefest", 201, 1), ("#Paddlefest", 300, 1)) == [tagged[0]]
    assert offered(tagged, ("#Paddlefest", 201, 1), ("#Paddlefest", 202, 1)) == []
