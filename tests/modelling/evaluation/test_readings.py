from types import SimpleNamespace

import pytest
from tests.support.stores import store
from tests.support.timelines import made_up_timeline

from draftcast.modelling.evaluation.sections import evaluation_sections
from draftcast.plugin import Measures, hookimpl
from draftcast.services.models.evaluating import Comparison, evaluate


class Phrases(Measures):
    name = "phrases"

    def measure(self, draft):
        return {word: word in draft.words for word in ("puppy", "invoice", "zebra")}


@pytest.mark.parametrize("authors", [1, 5])
def test_evaluate_counts_the_posts_that_each_measure_fired_on_and_tells_its_direction(app, tmp_path, authors):
    records = [post for seed in range(authors) for post in made_up_timeline(f"x:a{seed}", 90, seed=seed)]
    store(app, records)
    app.plugins.register(SimpleNamespace(draftcast_families=hookimpl(lambda: [Phrases])), "draftcast")
    (recipe := tmp_path / "small.toml").write_text('[families]\ntiming = {}\n[learner]\nname = "ridge"')
    evaluation = evaluate(app, Comparison([str(recipe)], ["phrases"]), [], 1600)

    def having(word):
        return sum(word in post["text"].lower() for post in records)

    assert [(each.measure, each.posts, each.fired, each.direction) for each in evaluation.readings] == [
        ("puppy", len(records), having("puppy"), "up"),
        ("invoice", len(records), having("invoice"), "down"),
        ("zebra", len(records), 0, "unclear"),
    ]
    points = [row[-1] for row in next(evaluation_sections(evaluation)).rows]
    assert points == ["more does better", "more does worse", "it never fired"]
