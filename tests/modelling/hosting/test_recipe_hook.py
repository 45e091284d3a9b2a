from types import SimpleNamespace

import pytest
from tests.support.clients import client_for
from tests.support.stores import stored_author

from draftcast.errors import InvalidInputError
from draftcast.jobs.running import run_next_job
from draftcast.modelling.hosting.registry import Plugins
from draftcast.plugin import hookimpl
from draftcast.services.accounts.naming import named_author
from draftcast.services.models.training import Training
from draftcast.services.models.versions import model_history
from draftcast.testing import ConformanceError
from draftcast.testing.checks import recipe_checks

SMALL = '[families]\nsurface = {}\n[learner]\nname = "ridge"\n'


@pytest.fixture
def ship(tmp_path):
    def ship(plugins, text=SMALL, name="small"):
        (path := tmp_path / f"{name}.toml").write_text(text)
        plugins.register(SimpleNamespace(draftcast_recipes=hookimpl(lambda: [path])), "a stranger's")
        return plugins

    return ship


def test_a_strangers_recipe_is_chosen_by_name_and_follows_its_upgrades(make_app, ship):
    app, upgraded, removed = make_app(), make_app(), make_app()
    ship(app.plugins)
    stored_author(app)
    assert client_for(app, admin=True).post("/api/v1/authors/x:ada/train", json={"recipe": "small"}).status_code == 202
    run_next_job(app)
    history = model_history(app, author := named_author(app, "x:ada"))
    assert (history.versions[0].recipe, history.stale) == ("small", None)
    ship(upgraded.plugins, SMALL + "penalty = 9")
    assert "recipe small" in model_history(upgraded, author).stale
    with pytest.raises(InvalidInputError, match="'small' is not installed"):
        Training(removed).personal(author.id)


def test_a_built_in_recipe_keeps_its_name(ship):
    plugins = ship(Plugins.discover(), name="default")
    assert "already taken" in plugins.installed[-1].error
    assert plugins.recipe("default", "author").learner.name == "gaussian-process"


def test_a_recipe_that_cannot_be_read_is_refused_and_one_that_cannot_train_fails_its_check(ship):
    with pytest.raises(InvalidInputError, match="not valid"):
        ship(Plugins(), "[families]")
    plugins = ship(Plugins.discover(), SMALL.replace("surface", "surfase"))
    with pytest.raises(ConformanceError, match="'surfase' is not installed"):
        recipe_checks(plugins.recipe("small", "author"), plugins)[0]()


@pytest.mark.parametrize("name", ["default", "sun-chan", "artzi"])
def test_the_built_in_recipes_pass_their_check(plugins, name):
    recipes = [each.offer for each in plugins.named(name) if each.kind == "recipe"]
    assert recipes
    for recipe in recipes:
        recipe_checks(recipe, plugins)[0]()
