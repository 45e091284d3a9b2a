"""The goal that Draftcast picks, and what it says about it."""

import random
from datetime import UTC, datetime, timedelta
from itertools import groupby

import pytest

from draftcast.modelling.training.goals import flat_goal
from draftcast.modelling.training.selection import default_goal
from draftcast.posts import Author, Post

START = datetime(2024, 1, 1, tzinfo=UTC)


def timeline(count=100, network="x", **shares):
    """Each count is above zero for its share of the posts."""
    chance = random.Random(1)
    return [
        Post(
            "Text",
            Author(network, "ada"),
            START + timedelta(days=day),
            **{name: chance.randint(1, 40) * (chance.random() < share) for name, share in shares.items()},
        )
        for day in range(count)
    ]


@pytest.mark.parametrize(
    ("shares", "goal"),
    [
        ({"reposts": 0.8, "likes": 1, "views": 1}, "reposts"),
        ({"reposts": 0.1, "likes": 0.6, "views": 1}, "engagement"),
        ({"reposts": 0, "likes": 0.08, "views": 1}, "views"),
        ({"reposts": 0, "likes": 0.08, "views": 0}, "engagement"),
        ({"reposts": 0, "likes": 0.08}, "engagement"),
        ({"clicks": 0.9}, "clicks"),
        ({}, "reposts"),
    ],
)
@pytest.mark.parametrize("count", [45, 100])
def test_the_goal_is_a_count_that_varies(shares, goal, count):
    assert default_goal(timeline(count, **shares)) == goal


def test_views_that_few_posts_have_are_no_goal():
    assert default_goal([*timeline(likes=0.05), *timeline(10, likes=0, views=1)]) == "engagement"


@pytest.mark.parametrize("shares", [{"reposts": 0.5, "likes": 1}, {"reposts": 0, "likes": 0.28, "views": 1}])
def test_an_author_on_the_border_keeps_their_goal(shares):
    posts, remembered = timeline(600, **shares), [None]
    ends = range(70, 600, 5)
    for end in ends:
        remembered.append(default_goal(posts[:end], remembered[-1]))
    assert len(list(groupby(default_goal(posts[:end]) for end in ends))) > 3
    assert len(list(groupby(remembered[1:]))) <= 2


def test_a_newcomers_goal_does_not_change_with_each_post():
    posts = [Post("Text", created_at=START + timedelta(days=day), reposts=day % 2, likes=day) for day in range(40)]
    assert len({default_goal(posts[:end]) for end in range(5, 40)}) == 1


@pytest.mark.parametrize(
    ("posts", "goal", "remedy"),
    [
        (timeline(likes=0.03), "engagement", "X's analytics"),
        (timeline(network="bluesky", likes=0.03), "engagement", "more readers"),
        (timeline(reposts=0.03, likes=0.9), "reposts", "choose Engagement"),
        (timeline(likes=0.03, views=1), "likes", "choose Views"),
    ],
)
def test_where_the_goal_does_not_vary_the_author_is_told_what_would_help(posts, goal, remedy):
    assert remedy in flat_goal(posts, goal)
    assert flat_goal(posts[:10], goal) is None
    assert flat_goal(timeline(likes=0.5), "likes") is None
