import json
from dataclasses import replace

import numpy as np
import pytest
from tests.support.timelines import made_up_timeline

from draftcast.errors import DraftcastError, PluginError
from draftcast.history.native import parse_post
from draftcast.modelling.hosting.blame import blaming
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.training.personal import train_personal
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.recipes import parse_recipe, read_recipe
from draftcast.plugin import Draft, Learner, Prediction, hookimpl
from draftcast.services.models.recipes import recipe_choices

SIMPLE = '[families]\nwords = {min_posts = 3}\n[learner]\nname = "ridge"\n'


def test_a_name_gives_a_recipe_for_each_kind_of_model_that_it_fits(plugins):
    assert set(recipe_choices(plugins, "default")) == {"author", "network"}
    assert set(recipe_choices(plugins, "sun-chan")) == {"author"}
    assert set(recipe_choices(plugins, "artzi")) == {"network"}


def test_a_file_saved_on_windows_reads_alike(tmp_path):
    (tmp_path / "mine.toml").write_bytes(SIMPLE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_recipe(tmp_path / "mine.toml") == parse_recipe(SIMPLE.encode(), "mine")


@pytest.mark.parametrize(
    ("wrong", "right", "message"),
    [
        ("words", "wrods", "'wrods' is not installed"),
        ("min_posts", "min_post", "no option 'min_post'.*min_posts"),
        ("= 3", '= "few"', "'min_posts' of 'words' is 'few'"),
        ('"ridge"', '"boosted-trees"', "needs a learner of counts"),
        ('"ridge"', '"surface"', "not a learner"),
        ("[learner]", "[lerner]", "learner: Field required"),
        ("[families]", "[families", "not TOML"),
    ],
)
def test_a_mistake_is_named(plugins, context, wrong, right, message):
    with pytest.raises(DraftcastError, match=message):
        RecipeFitter(parse_recipe(SIMPLE.replace(wrong, right).encode(), "mine"), plugins, context).prepare()


def test_a_learners_spread_widens_the_ranges_that_it_is_unsure_of(context, pooled):
    class Unsure(Learner):
        name = "unsure"

        def fit(self, rows, targets):
            self.means_ = targets.mean(axis=0)

        def predict(self, rows):
            points = np.tile(self.means_, (len(rows), 1))
            return Prediction(points, spread=(1 + rows.measures()[:, :1]) * np.ones_like(points))  # doubled by media

    class Offer:
        @hookimpl
        def draftcast_learners(self):
            return [Unsure]

    plugins = Plugins.discover()
    plugins.register(Offer(), "tests")
    recipe = parse_recipe(b'[families]\nsurface = {}\n[learner]\nname = "unsure"', "mine")
    posts = [parse_post(record) for record in made_up_timeline()]
    scorer = Scorer(pooled, train_personal(posts, RecipeFitter(recipe, plugins, context), pooled))
    drafts = [Draft("Hello", created_at=posts[-1].created_at, has_media=media) for media in (False, True)]
    sure, unsure = (np.log1p(list(vars(answer.forecast["likes"]).values())) for answer in scorer.score(drafts))
    assert unsure[2] - unsure[1] == pytest.approx(2 * (sure[2] - sure[1]), rel=0.1)


def test_a_plugins_crash_names_its_own_line_rather_than_a_librarys():
    with (
        pytest.raises(PluginError, match=r"raised JSONDecodeError: .* \(test_recipes.py, line \d+\)"),
        blaming("odd"),
    ):
        json.loads("{")


def test_an_entry_point_names_all_that_it_offers_even_if_one_shares_its_name(plugins):
    renamed = Plugins()
    renamed.installed = [replace(plugins.find(name), entry_point="words") for name in ("words", "surface")]
    assert [each.name for each in renamed.named("words")] == ["words", "surface"]
