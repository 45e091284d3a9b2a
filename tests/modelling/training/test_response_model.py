"""The default response model, on made-up authors."""

from dataclasses import replace

import numpy as np
import pytest
from tests.support.timelines import STRONG, WEAK, made_up_timeline, quiet_timeline

from draftcast.history.native import parse_post
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.response import train_response_model
from draftcast.plugin import Author, Draft

RECORDS = [record for seed in range(6) for record in quiet_timeline(f"x:quiet{seed}", seed=seed)]
POSTS = sorted(map(parse_post, RECORDS + made_up_timeline("x:loud")), key=lambda post: post.created_at)


def test_the_chance_follows_the_wording_and_the_author(plugins, context):
    model = train_response_model(POSTS, RecipeFitter(plugins.recipe("default", "network"), plugins, context), {})
    cases = [(STRONG, "quiet0"), (WEAK, "quiet0"), (WEAK, "loud"), (STRONG, "newcomer")]
    strong, weak, loud, newcomer = model.response_chances([Draft(text, Author("x", name)) for text, name in cases])
    assert strong > 0.7
    assert weak < 0.3
    assert loud > weak + 0.2
    assert newcomer > 0.5


@pytest.mark.parametrize("name", ["standing", "phrasing"])
def test_a_training_row_does_not_depend_on_its_own_counts(plugins, context, name):
    changed = [replace(post, reposts=500 * (not post.reposts)) if at == 400 else post for at, post in enumerate(POSTS)]
    before, after = (plugins.family(name, {}, context).fit_transform(posts).values for posts in (POSTS, changed))
    assert np.array_equal(before[400], after[400])
    assert not np.array_equal(before, after)


def test_a_persons_own_model_gives_the_chance_where_there_is_no_network_model(learn):
    strong, weak = learn(quiet_timeline(count=200), goal="reposts").score([Draft(STRONG), Draft(WEAK)])
    assert strong.response_chance > 0.85
    assert weak.response_chance < 0.2
