import pytest

from draftcast.modelling.hosting.declarations import offered_by
from draftcast.plugin import Layout, hookimpl
from draftcast.testing import ConformanceError, conformance_checks


def test_the_built_in_layouts_are_listed_and_pass(draftcast):
    result = draftcast("plugins", "check", "layouts")
    assert (result.exit_code, "The layout twarc-csv, from draftcast" in result.output) == (0, True)


def test_a_layout_can_be_turned_off_by_name(make_app):
    names = [layout.name for layout in make_app(disabled_plugins=["twint"]).plugins.layouts("posts")]
    assert ("rtweet" in names, "twint" in names) == (True, False)


@pytest.mark.parametrize(
    ("declared", "check", "words"),
    [
        ({"signs": [["Chirp"]], "columns": {"likes": ["Seeds"], "views": ["Seeds"]}}, "reads", "not read as likes"),
        ({"positions": ["text", "permalink"], "network": "x"}, "reads", "no place for created_at"),
        ({"signs": [["Date", "Text"]], "network": "x"}, "leaves-others-alone", "a plain table"),
        ({"columns": {"views": ["Likes"]}}, "leaves-others-alone", "a usual name for likes"),
    ],
)
def test_a_flaw_is_caught(declared, check, words):
    with pytest.raises(ConformanceError, match=words):
        next(each for each in conformance_checks(Layout(name="perch", **declared)) if each.name == check)()


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        ({"columns": {"text": "Chirp"}}, r"Write \['Chirp'\]"),
        ({"signs": ["Chirp"]}, r"Write \['Chirp'\]"),
        ({"columns": {"hearts": ["Seeds"]}}, "names the field 'hearts'"),
        ({"network": "twitter"}, "one of x, bluesky, mastodon"),
        ({"name": "my perch"}, "needs a name of letters"),
    ],
)
def test_a_slip_says_how_to_mend_it(declared, words):
    class Plugin:
        @hookimpl
        def draftcast_layouts(self):
            return [Layout(**{"name": "perch"} | declared)]

    with pytest.raises(TypeError, match=words):
        offered_by(Plugin())
