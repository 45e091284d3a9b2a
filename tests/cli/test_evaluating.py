import json
import re

import pytest
from tests.support.timelines import made_up_timeline, quiet_timeline, write_jsonl
from tests.testing.flawed import ForgetsTheUnderscore, MeanOfOpeners

from draftcast.errors import UnavailableError
from draftcast.history.native import parse_post
from draftcast.plugin import Measures, hookimpl
from draftcast.services.models.evaluating import Comparison, evaluate
from draftcast.services.posts.importing import import_posts
from draftcast.store.authors import authors


@pytest.fixture(autouse=True)
def _without_the_encoder(monkeypatch):
    monkeypatch.setenv("DRAFTCAST_ENCODER", "none")


@pytest.fixture
def plain(tmp_path):
    (path := tmp_path / "plain.toml").write_text('families = { base = {} }\nlearner = { name = "linear-m5" }')
    return path


def timelines(count, make=made_up_timeline, posts=160):
    return [post for seed in range(count) for post in make(f"x:a{seed}", posts, seed=seed)]


def as_json(draftcast, *words):
    result = draftcast(*words, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize(("count", "method"), [(5, "paired t-test"), (4, "block bootstrap"), (1, "block bootstrap")])
def test_with_and_without_give_a_verdict_and_a_cost(app, draftcast, plain, count, method):
    import_posts(app, map(parse_post, timelines(count) + made_up_timeline("x:brief", 40)))
    found = as_json(draftcast, "evaluate", "--recipe", plain, "--with", "entities", "--with", "social")
    baseline, helpful, useless = found["variants"]
    assert (baseline["change"], len(baseline["authors"]), list(found["skipped"])) == (None, count, ["x:brief"])
    assert (helpful["change"]["method"], helpful["change"]["verdict"]) == (method, "better")
    assert helpful["change"]["difference"] == pytest.approx(helpful["pearson"] - baseline["pearson"])
    assert useless["change"]["verdict"] == "no clear difference"
    assert helpful["milliseconds"] > 0
    assert "tickets" in helpful["authors"][0]["chosen"]["entities"]["columns"]


def test_a_family_that_joined_by_being_installed_is_judged_against_its_absence(app):
    class Tickets(Measures):
        name = "tickets"

        def measure(self, draft):
            return {"tickets": "tickets" in draft.words}

    class Plugin:
        @hookimpl
        def draftcast_families(self):
            return [Tickets]

    app.plugins.register(Plugin(), "a stranger's")
    import_posts(app, map(parse_post, timelines(1)))
    lacking, added = evaluate(app, Comparison(added=["tickets"]), [], 1600).variants
    whole, removed = evaluate(app, Comparison(removed=["tickets"]), ["a0"], 1600).variants
    assert (lacking.name, added.name) == ("default without tickets", "with tickets")
    assert lacking.pearson == pytest.approx(removed.pearson)
    assert added.pearson == pytest.approx(whole.pearson)
    assert added.pearson != lacking.pearson
    with pytest.raises(UnavailableError, match="'meaning' cannot be judged"):
        evaluate(app, Comparison(removed=["meaning"]), [], 1600)


def test_made_up_posts_get_no_verdict_and_never_join_real_ones(app, draftcast, plain):
    import_posts(app, map(parse_post, timelines(2)))
    with app.database.write() as connection:
        connection.execute(authors.update().where(authors.c.handle == "a0").values(made_up=True))
    words = "--recipe", plain, "--with", "entities"
    assert as_json(draftcast, "evaluate", "x:a0", *words)["variants"][1]["change"]["verdict"] is None
    assert "none: made-up data" in draftcast("evaluate", "x:a0", *words).stdout
    assert [each["author"] for each in as_json(draftcast, "evaluate", *words)["variants"][1]["authors"]] == ["x:a1"]


def test_the_report_stands_alone_and_keeps_text_as_text(app, draftcast, plain, tmp_path):
    import_posts(app, map(parse_post, timelines(1)))
    plain.write_text("name = '<b>$x^$'\n" + plain.read_text())
    result = draftcast("evaluate", "--recipe", plain, "--recipe", "sun-chan", "--html", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    for shown in ("Same-week pairs", "Posts that match", "parade + puppy", "topic 1: "):
        assert shown in result.stdout
        assert shown in page
    assert "<b>" not in page
    assert "&lt;b&gt;" in page
    assert re.findall(r'(?:src|href)="([^,"]*)', page) == ["data:image/png;base64"] * 2


def test_responses_get_curves_and_the_greedy_removal(app, draftcast, tmp_path):
    import_posts(app, map(parse_post, timelines(3, quiet_timeline)))
    (recipe := tmp_path / "few.toml").write_text(
        'scope = "network"\nfamilies = { posting = {}, lexical = {}, social = {} }\n'
        'learner = { name = "boosted-trees" }'
    )
    found = as_json(draftcast, "evaluate", "--recipe", recipe)["responses"]
    whole, first, _ = found["removal"]
    assert (first["name"], first["change"]["verdict"]) == ("less lexical", "worse")
    assert whole["precision"][9] > found["response_rate"]
    assert len(whole["precision"]) == 100
    assert found["unknown"] == ["followers", "following"]
    by_learner = as_json(draftcast, "evaluate", "--with", "maximum-entropy")["responses"]
    assert [each["name"] for each in by_learner["variants"]] == ["default", "with maximum-entropy"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--with nonesuch", "'nonesuch' is not installed"),
        ("--recipe sun-chan --without lexical", "does not use 'lexical'"),
        ("--recipe sun-chan --with epsilon-svr", "learns with 'epsilon-svr' already"),
        ("--with pairs --without pairs", "both --with and --without"),
        ("--recipe sun-chan --recipe artzi", "not the response model"),
        ("--network", "needs 250 settled posts"),
        ("--html nowhere/report.html", "does not exist"),
        ("x:nobody", "no author x:nobody"),
        ("--recipe sun-chan", "an evaluation needs 80"),
    ],
)
def test_a_slip_is_named(app, draftcast, words, message):
    import_posts(app, map(parse_post, made_up_timeline(count=40)))
    result = draftcast("evaluate", *words.split())
    assert result.exit_code != 0
    assert message in result.stderr


def test_reproduce_repeats_every_table_and_both_figures(draftcast, tmp_path):
    write_jsonl(tmp_path / "posts.jsonl", timelines(2, quiet_timeline))
    result = draftcast("reproduce", tmp_path, "--json", "--html", tmp_path / "report.html")
    found = json.loads(result.stdout)
    assert [int(title.split()[1][:-1]) for title in found["tables"]] == [6, 7, 8, 10, 11, 12, 14, 15, 17]
    rows = [row for table in found["tables"].values() for row in table]
    assert all((row["pearson"] is None) == ("pages" in row["label"]) for row in rows)
    best = next(row for row in rows if row["label"] == "EPT 30")
    assert (best["paper"], best["pearson"]) == (0.482, found["best"]["variants"][1]["pearson"])
    (sample,) = found["samples"].values()
    assert (len(sample["responses"]["variants"]), len(sample["responses"]["removal"])) == (2, 6)
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count("<img") == 4
    assert draftcast("export").stdout == ""


def test_reproduce_says_why_it_can_measure_nothing(draftcast, tmp_path):
    assert "holds no .jsonl file" in draftcast("reproduce", tmp_path).stderr
    write_jsonl(tmp_path / "posts.jsonl", made_up_timeline(count=10))
    result = draftcast("reproduce", tmp_path)
    assert result.exit_code == 1
    assert "an evaluation needs 80" in result.stderr


@pytest.mark.parametrize(("flawed", "check"), [(MeanOfOpeners, "no-leak"), (ForgetsTheUnderscore, "saves-and-loads")])
def test_a_verdict_on_a_flawed_plugin_comes_with_a_warning(app, plain, flawed, check):
    class Offer:
        @hookimpl
        def draftcast_families(self):
            return [flawed]

    app.plugins.register(Offer(), "stranger")
    import_posts(app, map(parse_post, timelines(1)))
    notes = evaluate(app, Comparison([str(plain)], [flawed.name]), [], 1600).notes
    assert any(f"fails the check {check}" in note for note in notes)
