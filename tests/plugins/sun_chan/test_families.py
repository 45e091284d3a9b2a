from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from math import log
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from tests.plugins.making import ADA, START, fitted, posts, values

from draftcast.normalising import as_typed
from draftcast.plugin import Draft, LinkedPage, OfflineContext
from draftcast_plugins.sun_chan.documents import domain_stop_words
from draftcast_plugins.sun_chan.families.base import Base
from draftcast_plugins.sun_chan.families.entities import Entities
from draftcast_plugins.sun_chan.families.hot_words import HotWords
from draftcast_plugins.sun_chan.families.pairs import Pairs
from draftcast_plugins.sun_chan.families.topics import Topics
from draftcast_plugins.sun_chan.ranking import aemi, by_frequency, jaccard

ENTITIES = tuple("#actonclimate #climatefact carbon change climate energy realitydrop.org rt solar world".split())
PAIRS = tuple(
    tuple(pair.split("_"))
    for pair in """change_climate #sciencesunday_realitydrop.org @algore_algore #criniowa_climaterealitytraining.org
    clean_energy carbon_realitydrop.org carbon_pollution agree_rt climate_realitydrop.org fossil_fuels""".split()
)
TABLE_3 = Draft(
    "RT if you agree it's cheaper to fix climate change than ignore it. Thank you, #POTUS! #ActOnClimate. "
    "http://t.co/3TC2acYVSl",
    created_at=datetime.fromisoformat("2015-04-24T21:02:00Z"),
    has_media=True,
)
TABLE_4 = Draft(
    "CO2 levels are at their highest levels since direct measurement began http://t.co/aw03cOM7D4 @EarthVitalSigns "
    "http://t.co/t0l2vIvygl",
    created_at=datetime.fromisoformat("2015-05-16T06:11:59Z"),
    has_media=True,
)


@dataclass
class Stocked(OfflineContext):
    articles: dict = None
    trending: frozenset = None
    reposted: tuple = ()

    def pages(self, urls):
        return {url: self.articles[url] for url in urls if url in self.articles}

    def trends(self, moments):
        return [self.trending] * len(moments)

    def reposts(self, author, before):
        return [post for post in self.reposted if post.author == author and post.created_at < before]


@pytest.mark.parametrize(
    ("tweet", "base", "matches"),
    [
        (
            TABLE_3,
            (1, 0, 1, 0, 7, 4, 14, 100),  # the paper's 123, less the photo's link and its space
            {"#actonclimate", "change", "climate", "rt", "change + climate", "agree + rt"},
        ),
        (TABLE_4, (1, 1, 0, 1, 11, 4, 23, 110), set()),
    ],
)
def test_the_papers_sample_tweets_give_its_values(tweet, base, matches):
    draft = as_typed(tweet, ZoneInfo("America/Los_Angeles"))
    found = values(Base(), draft)
    assert tuple(map(found.get, "photo url hashtag mention longest_word weekday hour length".split())) == base
    flags = values(fitted(Entities(given=ENTITIES), []), draft) | values(fitted(Pairs(given=PAIRS), []), draft)
    assert len(flags) == 20
    assert {name for name, flag in flags.items() if flag} == matches


def test_base_has_fourteen_features_and_is_neutral_without_rated_words():
    found = values(Base(), Draft("zzxq"))
    assert len([name for name in found if not name.endswith(" unknown")]) == 14
    assert [found[name] for name in ("valence", "arousal", "dominance", "positive", "negative")] == [5, 5, 5, 1, 1]


def test_base_tells_joy_from_horror():
    joy, horror = (values(Base(), Draft(text)) for text in ("A wonderful, joyful triumph", "A horrible, tragic murder"))
    assert joy["valence"] > 7 > 3 > horror["valence"]
    assert 5 >= joy["positive"] > 3
    assert joy["negative"] == 1
    assert 5 >= horror["negative"] > 4
    assert horror["positive"] == 1


@pytest.mark.parametrize(
    ("trending", "text", "trend", "unknown"),
    [
        (None, "the solar eclipse", 0, 1),
        ({"solar eclipse"}, "An eclipse, and a Solar one", 1, 0),
        ({"solar eclipse"}, "solar panels", 0, 0),
        ({"#earthhour"}, "Tonight is #EarthHour", 1, 0),
        ({"the"}, "the end", 0, 0),
        (set(), "anything", 0, 0),
    ],
)
def test_a_trend_is_unknown_without_a_snapshot(trending, text, trend, unknown):
    base = fitted(Base(), [], Stocked(trending=None if trending is None else frozenset(trending)))
    found = values(base, Draft(text))
    assert (found["trend"], found["trend unknown"]) == (trend, unknown)


def test_scores_match_cases_worked_by_hand():
    one = lambda *numbers: [np.array([float(number)]) for number in numbers]  # noqa: E731
    assert by_frequency("sumidf", *one(2, 30), 8)[0] == pytest.approx(30 * log(4))
    assert by_frequency("sumidf", *one(8, 30), 8)[0] == 0
    assert jaccard(*one(2, 3, 4))[0] == pytest.approx(2 / 5)
    # Of 10 posts, 2 have both, 1 only the first and 2 only the second.
    plain = 0.2 * log(0.2 / 0.12) - 0.1 * log(0.1 / 0.18) - 0.2 * log(0.2 / 0.28)
    assert aemi(*one(2, 3, 4), 10, 0)[0] == pytest.approx(plain)
    # m = 4 adds a post to each of the four cells: 3, 2, 3 and 6 of 14.
    smoothed = (3 * log(3 * 14 / (5 * 6)) - 2 * log(2 * 14 / (5 * 8)) - 3 * log(3 * 14 / (9 * 6))) / 14
    assert aemi(*one(2, 3, 4), 10, 4)[0] == pytest.approx(smoothed)
    assert aemi(*one(5, 5, 5), 10, 0)[0] == pytest.approx(0.5 * log(2))


# oil: in 5 posts with 17 reposts; reef: in 2 with 14; #sea: in 3 with 3; rare: in 1 with 100.
HISTORY = posts(
    ("oil oil reef", 7), ("the oil reef", 7), ("oil #Sea", 1), ("oil #sea", 1), ("oil #sea", 1), ("rare", 100)
)


@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        ({"method": "df"}, ["oil", "#sea", "reef"]),
        ({"method": "sum"}, ["oil", "reef", "#sea"]),
        ({"method": "sumidf"}, ["reef", "oil", "#sea"]),  # 14 ln 3, 17 ln 1.2 and 3 ln 2
        ({"method": "df", "entities": "words"}, ["oil", "reef"]),
        ({"method": "df", "count": 1}, ["oil"]),
    ],
)
def test_entities_are_ranked_by_each_method(options, chosen):
    assert fitted(Entities(**options), HISTORY).chosen_ == chosen


@pytest.mark.parametrize(
    ("options", "first"),
    [
        ({"method": "df"}, ["#sea", "oil"]),
        ({"method": "sum"}, ["oil", "reef"]),
        ({"method": "sumidf"}, ["oil", "reef"]),
        ({"method": "jaccard"}, ["#sea", "oil"]),  # 3/5 against 2/5
        ({"method": "jaccard", "probabilities": "reposts"}, ["oil", "reef"]),  # 14/17 against 3/17
        ({"method": "aemi"}, ["#sea", "oil"]),
        ({"method": "aemi", "probabilities": "reposts"}, ["oil", "reef"]),
        ({"method": "df", "entities": "words"}, ["oil", "reef"]),
    ],
)
def test_pairs_are_ranked_by_each_method(options, first):
    chosen = fitted(Pairs(**options), HISTORY).chosen_
    assert chosen[0] == first
    assert ["#sea", "reef"] not in chosen


def test_pages_weigh_pairs_but_add_none():
    links = [f"https://site{number}.example/a" for number in range(6)]
    history = [
        replace(post, urls=(link,)) for post, link in zip(posts(*["ant bee", "cat dog"] * 3), links, strict=True)
    ]
    context = Stocked(articles={link: LinkedPage(link, "ant cat dog") for link in links})
    assert fitted(Pairs(method="jaccard"), history, context).chosen_ == [["ant", "bee"], ["cat", "dog"]]
    with_pages = Pairs(method="jaccard", probabilities="pages")
    assert fitted(with_pages, history, context).chosen_ == [["cat", "dog"], ["ant", "bee"]]


def test_a_domain_is_the_one_after_redirects_only_when_asked():
    history = posts("a", "a", urls=("https://bit.ly/x",))
    context = Stocked(articles={"https://bit.ly/x": LinkedPage("https://www.news.example/story", "")})
    assert fitted(Entities(), history, context).chosen_ == []
    assert fitted(Entities(follow_links=True), history, context).chosen_ == ["news.example"]


def test_only_options_that_read_pages_ask_for_them():
    assert not any(family.needs() for family in (Entities(), Pairs(), Topics(), Base(trends=False)))
    asking = Entities(follow_links=True), Pairs(probabilities="pages"), Topics(sources=("pages",))
    assert all(family.needs() == {"pages"} for family in asking)


def test_a_domain_stop_word_is_on_over_four_fifths_of_its_pages():
    pages = [["menu", "often"]] * 4 + [["menu", "once"]]
    assert domain_stop_words(pages) == {"menu"}
    assert domain_stop_words(pages[:1]) == set()


SUBJECTS = ["solar wind power grid", "reef coral fish ocean"]


def test_topics_separate_subjects_and_agree_with_gensim():
    history = posts(*SUBJECTS * 30)
    topics = fitted(Topics(count=2, passes=10), history)
    drafts = [Draft("wind power"), Draft("coral fish fish"), Draft("solar reef ocean"), Draft("nothing known")]
    mixes = topics.transform(drafts).values
    assert mixes[0].argmax() != mixes[1].argmax()
    assert mixes[:2].max(axis=1).min() > 0.8
    assert mixes[3].tolist() == [0.5, 0.5]
    model = topics.lda([topics.bag(document) for document in topics.documents(history)])
    theirs, _ = model.inference([topics.bag(document) for document in topics.documents(drafts[:3])])
    assert mixes[:3] == pytest.approx(theirs / theirs.sum(axis=1, keepdims=True), abs=0.01)


@pytest.mark.parametrize(
    ("options", "vocabulary"),
    [
        ({}, ["kiwi"]),
        ({"entities": "all"}, ["#tag", "kiwi", "site.example"]),
        ({"sources": ("pages",)}, ["article"]),  # "menu" is the domain's stop word
        ({"sources": ("posts", "pages")}, ["article", "kiwi"]),
        ({"sources": ("posts", "reposts")}, ["kiwi", "shared"]),  # "future" came after the last post
    ],
)
def test_topics_learn_from_each_source(options, vocabulary):
    links = [f"https://site.example/{number}" for number in range(5)]
    history = [replace(post, urls=(link,)) for post, link in zip(posts(*["kiwi #tag"] * 5), links, strict=True)]
    context = Stocked(
        articles={link: LinkedPage(link, "menu article" if link < links[2] else "menu") for link in links},
        reposted=posts("shared", "shared", "", "", "", "future", "future"),
    )
    assert fitted(Topics(count=2, **options), history, context).vocabulary_ == vocabulary


def test_hot_words_are_spotted_from_earlier_posts_and_can_be_dropped():
    history = posts(*["steady"] * 40, *["steady #crossing"] * 4, *["steady"] * 20)
    hot = fitted(HotWords(), history)
    on_day = lambda day: values(hot, Draft("steady #crossing", ADA, START + timedelta(days=day)))  # noqa: E731
    assert [on_day(day)["hot_words"] for day in (10, 42, 43, 45, 60)] == [0, 0, 1, 1, 0]
    assert fitted(Entities(method="df"), history).chosen_ == ["steady", "#crossing"]
    assert fitted(Entities(method="df", drop_hot_words=True), history).chosen_ == ["steady"]


@pytest.mark.parametrize("family", [Entities(), Pairs(), Pairs(probabilities="reposts", m=0), Topics(), HotWords()])
@pytest.mark.parametrize(
    "history", [posts("", "one", "two"), posts(*[("ant bee", 0)] * 3), posts(*[("ant bee", None)] * 3)]
)
def test_a_history_with_nothing_to_learn_from_gives_finite_values(family, history):
    block = family.fit_transform(history)
    assert block.values.shape == (3, len(block.columns))
    assert np.isfinite(block.values).all()
