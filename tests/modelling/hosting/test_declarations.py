"""What the host makes of a plugin's classes, hooks, options and state."""

from collections import Counter, OrderedDict, defaultdict, namedtuple
from datetime import UTC, date, datetime, timedelta
from enum import Enum
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import sparse
from tests.testing.flawed import Sound

from draftcast.errors import InvalidInputError, PluginError, UnavailableError
from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.hosting.registry import Plugins, options_of
from draftcast.modelling.saving.packing import pack, unpack
from draftcast.plugin import Author, Block, Draft, Measures, OfflineContext, hookimpl


def offering(*components, hook="draftcast_families"):
    return SimpleNamespace(**{hook: hookimpl(lambda: list(components))})


def plugins_with(component):
    plugins = Plugins()
    plugins.register(offering(component), "a stranger's")
    return plugins


class Nameless(Measures):
    pass


class Demanding(Sound):
    count: int


@pytest.mark.parametrize(
    ("plugin", "words"),
    [
        (offering(Sound, Nameless), "Nameless has no name"),
        (offering(Demanding), "'count' of Demanding has no default"),
        (offering(Sound()), "subclasses of Family themselves"),
        (offering(Sound, hook="draftcast_learners"), "subclasses of Learner"),
        (offering(Sound, hook="draftcast_recipes"), "paths of TOML files"),
        (offering(Sound, hook="draftcast_family"), "unknown hook 'draftcast_family'"),
        (SimpleNamespace(draftcast_families=lambda: [Sound]), "it has no hook"),
        (SimpleNamespace(draftcast_families=hookimpl(lambda: Sound)), "must return a list"),
        (SimpleNamespace(draftcast_families=hookimpl(lambda: None)), "must return a list"),
    ],
)
def test_a_badly_declared_plugin_is_refused_whole_and_spoils_no_other(plugin, words):
    plugins = Plugins()
    with pytest.raises(Exception, match=words):
        plugins.register(plugin, "bad")
    plugins.register(offering(Sound), "good")
    assert [(each.distribution, each.error) for each in plugins.installed] == [("good", None)]


class Tone(Enum):
    CALM, LOUD = "calm", "loud"


class Optioned(Sound):
    name: str = "optioned"
    joins_default: bool = False
    words: list[str] = ["free"]  # noqa: RUF012
    tone: Tone = Tone.CALM
    since: date | None = None
    _cache: int = 0
    total_: int


def test_options_are_typed_and_never_shared_and_survive_saving():
    plugins = plugins_with(Optioned)
    Optioned().words.append("spoiled")
    assert (Optioned().words, options_of(Optioned()), plugins.joiners()) == (["free"], {}, [])
    family = plugins.family("optioned", {"words": ["new"], "tone": "loud", "since": "2024-03-01"}, OfflineContext())
    loaded = unpack(pack(family, plugins), plugins, OfflineContext())
    assert options_of(loaded) == {"words": ["new"], "tone": Tone.LOUD, "since": date(2024, 3, 1)}
    with pytest.raises(InvalidInputError, match=r"Its options: words, tone, since\."):
        plugins.family("optioned", {"name": "other"}, OfflineContext())
    with pytest.raises(InvalidInputError, match="Option 'words' of 'optioned' is 3"):
        plugins.family("optioned", {"words": 3}, OfflineContext())


def reloaded(state):
    plugins, family = plugins_with(Sound), Sound()
    family.state_ = state
    return unpack(pack(family, plugins), plugins, OfflineContext()).state_


@pytest.mark.parametrize(
    "state",
    [
        {9: 0.5, None: 1, ("a", "b"): (1, [2, (3,)])},
        {"$": "set", "items": ["€"]},
        Counter(free=2),
        defaultdict(list, {"a": [1]}),
        defaultdict(Counter, {Author("x", "ada"): Counter({3: 1})}),
        {("a", "b")},
        frozenset({1}),
        [datetime(2024, 1, 1, tzinfo=UTC), date(2024, 1, 2), timedelta(hours=1.5), b"\0\xff", Path("/a/b")],
        [float("inf"), 2**70, "\ud83c"],
        np.arange(6, dtype=np.float32).reshape(2, 3).T,
        np.array(["a", "bc"]),
        sparse.csr_matrix(np.eye(2)),
        sparse.csc_array(np.eye(2)),
    ],
    ids=lambda state: type(state).__name__,
)
def test_state_comes_back_as_it_was(state):
    assert repr(reloaded(state)) == repr(state)


@pytest.mark.parametrize(
    "state",
    [object(), defaultdict(lambda: 1), OrderedDict(), namedtuple("Pair", "a b")(1, 2), np.zeros(1, "datetime64[s]")],
    ids=lambda state: type(state).__name__,
)
def test_state_that_would_come_back_changed_is_refused(state):
    with pytest.raises(PluginError, match=r"'flawed' .* cannot be saved"):
        reloaded(state)


@pytest.mark.parametrize(
    ("block", "words"),
    [
        (Block(np.ones(1), ["a"]), "shape"),
        (Block(np.ones((1, 1)), ["a"], "words"), "kind"),
        (Block(np.ones((1, 1)), ["a"], "terms"), "CSR"),
        (Block(sparse.csr_array(np.ones((1, 1))), ["a"]), 'without kind="terms"'),
        (Block(np.ones((1, 1)), ["a"], weights=np.ones(2)), "weights"),
        (Block([["many"]], ["a"]), "raised ValueError"),
    ],
)
def test_a_malformed_block_is_blamed_on_its_family(block, words):
    family = type("Malformed", (Sound,), {"transform": lambda self, drafts: block})()
    with pytest.raises(PluginError, match=f"'flawed' .*{words}"):
        Batch([Draft("Hello")]).block(family)


@pytest.mark.parametrize("error", [InvalidInputError, UnavailableError, SystemExit])
def test_a_family_cannot_refuse_a_draft_in_the_hosts_name(error):
    class Refusing(Sound):
        def value(self, draft):
            raise error("no")

    with pytest.raises(PluginError, match=f"'flawed' raised {error.__name__}"):
        Batch([Draft("Hello")]).block(Refusing())


def test_reasons_are_worded_from_the_table_or_else_from_the_columns_name():
    family = type("Worded", (Sound,), {"reasons": {"value": ("Longer", None)}})()
    assert [family.describe("value", value, 5) for value in (9, 1)] == ["Longer", None]
    assert family.describe("long_words", 1, 5) == "Long words: less than you usually have"


def test_an_entry_point_or_a_distribution_names_all_that_it_offers():
    plugins = Plugins.discover()
    names = {name: {each.name for each in plugins.named(name)} for name in ("lexical", "artzi", "draftcast")}
    assert {"lexical"} == names["lexical"] < names["artzi"] < names["draftcast"]


def test_a_plugin_that_is_turned_off_says_so():
    with pytest.raises(PluginError, match="turned off by DRAFTCAST_DISABLED_PLUGINS"):
        Plugins.discover(["topics"]).find("topics")
