"""The benchmarks' reading of a reader's own export. The timelines are made up."""

import pytest
from benchmarks.support.running import BenchmarkError
from benchmarks.support.timelines import FEWEST_TO_SPLIT, long_enough, read_timelines
from tests.support.timelines import made_up_timeline, write_jsonl


def test_an_export_gives_a_timeline_for_each_author_and_names_those_too_short(draftcast, tmp_path, capsys):
    without_reposts = [post | {"reposts": None} for post in made_up_timeline("x:bea", 60)]
    posts = made_up_timeline("x:ada", 60) + without_reposts + made_up_timeline("x:cy", 10)
    draftcast("import", write_jsonl(tmp_path / "posts.jsonl", posts))
    (export := tmp_path / "export.jsonl").write_text(draftcast("export").stdout, encoding="utf-8")
    timelines = read_timelines([export])

    assert [each.author for each in long_enough(timelines, FEWEST_TO_SPLIT)] == ["x:ada", "x:bea"]
    assert "Skipped x:cy" in capsys.readouterr().err
    (ada,) = long_enough(timelines, FEWEST_TO_SPLIT, "reposts")
    history, later = ada.split()
    assert len(history) >= 30
    assert history[-1].created_at < later[0].created_at
    with pytest.raises(BenchmarkError, match="no author has 400"):
        long_enough(timelines, 400)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "No posts in"),
        ("\ntext,likes\n", "line 2 is not a JSON object"),
        ('{"text": "Hi"}', "line 1: `created_at`"),
    ],
)
def test_another_kind_of_file_is_refused_with_its_place(tmp_path, content, message):
    (tmp_path / "posts.jsonl").write_text(content)
    with pytest.raises(BenchmarkError, match=message):
        long_enough(read_timelines([tmp_path]), 1)
