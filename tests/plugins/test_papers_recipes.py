import json

import pytest
from tests.support.timelines import STRONG, WEAK, made_up_timeline, quiet_timeline

from draftcast.history.native import parse_post
from draftcast.services.posts.importing import import_posts

EVERY_OPTION = """
[families]
base = { trends = false }
entities = { given = ["tickets", "invoice"], drop_hot_words = true }
pairs = { given = [["puppy", "parade"]] }
topics = { count = 10, sources = ["posts", "reposts"] }
hot-words = {}
[learner]
name = "%s"
"""


def score(draftcast, author, text):
    return json.loads(draftcast("score", "--author", author, text, "--json").stdout)


@pytest.mark.parametrize("learner", [None, "linear-m5", "neural-network", "nu-svr"])
def test_sun_chan_and_its_options_train_and_score(app, draftcast, tmp_path, learner):
    import_posts(app, map(parse_post, made_up_timeline()))
    (recipe := tmp_path / "mine.toml").write_text(EVERY_OPTION % learner)
    assert draftcast("train", "x:ada", "--recipe", recipe if learner else "sun-chan").exit_code == 0
    strong, weak = (score(draftcast, "x:ada", text) for text in (STRONG, WEAK))
    assert strong["basis"] == "personal"
    assert strong["score"] > weak["score"] + 20


def test_artzi_gives_a_chance_even_to_an_account_with_no_history(app, draftcast):
    import_posts(app, (parse_post(post) for seed in range(4) for post in quiet_timeline(f"x:a{seed}", seed=seed)))
    assert draftcast("train", "--network", "--recipe", "artzi").exit_code == 0
    for author in ("x:a0", "x:newcomer"):
        strong, weak = (score(draftcast, author, text)["response_chance"] for text in (STRONG, WEAK))
        assert 1 > strong > weak > 0


def test_an_option_out_of_bounds_is_refused(app, draftcast, tmp_path):
    import_posts(app, map(parse_post, made_up_timeline()))
    (recipe := tmp_path / "mine.toml").write_text(
        'families = { topics = { count = 0 } }\nlearner = { name = "nu-svr" }'
    )
    result = draftcast("train", "x:ada", "--recipe", recipe)
    assert result.exit_code == 1
    assert "'count' of 'topics'" in result.stderr
