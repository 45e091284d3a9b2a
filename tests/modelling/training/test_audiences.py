"""Which pooled model an author gets: by the size of their audience, and by their language."""

import random
from dataclasses import replace

import pytest
from tests.support.timelines import made_up_timeline

from draftcast.history.native import parse_post
from draftcast.modelling.saving.models import load_model, save_model
from draftcast.modelling.saving.pooled_file import load_pooled
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.training.pooled import EVERYDAY
from draftcast.plugin import Draft
from draftcast_plugins.default.encoders.sources import MULTILINGUAL

TRANSLATIONS = {
    "Heute ist die Bibliothek leider den ganzen Tag geschlossen.": "Sadly the library is closed all day today.",
    "Ich habe endlich meine Doktorarbeit abgegeben!": "I have finally handed in my doctoral thesis!",
    "Wir suchen noch Helfer für das Fest am Hafen.": "We are still looking for helpers for the harbour festival.",
    "Die Rechnung für das dritte Quartal ist jetzt fällig.": "The invoice for the third quarter is now due.",
}
_PARTS = (
    ("Heute waren wir", "Morgen sind wir wieder", "Am Sonntag treffen wir uns", "Gestern war ich allein"),
    ("im Garten", "auf dem Markt", "in der Werkstatt", "am Hafen", "vor der Bibliothek"),
    ("und es regnet.", "mit den Kindern!", "und suchen Helfer.", "wegen der Rechnung."),
)


def in_german(count):
    chance, records = random.Random(0), made_up_timeline(count=count)
    for record in records:
        record["text"] = " ".join(map(chance.choice, _PARTS))
        record["reposts"] = chance.randint(3, 6) * (4 if "Kindern" in record["text"] else 1)
    return records


def reads_many_languages(predictor):
    return any(family.name == "meaning" and family.multilingual for family in predictor.families)


def test_the_blend_follows_the_counts_from_the_first_posts_on(pooled):
    posts = list(map(parse_post, made_up_timeline(count=3)))

    def scorer(reposts, likes):
        return Scorer(pooled, history=[replace(post, reposts=reposts, replies=0, likes=likes) for post in posts])

    small, reposted, middling, large = scorer(0, 3), scorer(2, 3), scorer(10, 40), scorer(900, 5000)
    assert Scorer(pooled).general.blend == small.general.blend == EVERYDAY
    assert reposted.general.blend == (0, 0.97, 0.03)
    assert 0.4 < middling.general.blend[2] < 0.8
    assert large.general.blend == (0, 0, 1)
    draft = [Draft("I got the job! So happy to start next week")]
    assert small.score(draft)[0].score > large.score(draft)[0].score + 3


@pytest.mark.parametrize("count", [8, 80])
def test_a_german_audience_gets_the_other_encoder_and_no_gain_from_english(learn, plugins, context, pooled, count):
    MULTILINGUAL.download(context.downloads)
    if count < 30:
        scorer = Scorer(pooled, history=list(map(parse_post, in_german(count))))
        assert reads_many_languages(scorer.general.predictor)
    else:
        saved = save_model(learn(in_german(count)).personal, plugins, context)
        scorer = Scorer(pooled, load_model(saved, plugins, context, pooled))
        assert reads_many_languages(scorer.personal.main_part.predictor)
        assert reads_many_languages(scorer.prior.predictor)
    for german, english in (scorer.score(list(map(Draft, pair))) for pair in TRANSLATIONS.items()):
        assert english.score < german.score
        assert english.forecast["likes"].typical > german.forecast["likes"].typical / 2
        assert ([note.code for note in german.notes], [note.code for note in english.notes]) == ([], ["other_language"])


def test_an_english_author_fetches_no_second_encoder(learn, monkeypatch, tmp_path):
    monkeypatch.setenv(MULTILINGUAL.setting, str(tmp_path))
    scorer = learn(made_up_timeline(count=40))
    assert (scorer.personal.adapted, scorer.personal.missing, scorer.lacks_download) == ({}, {}, False)


def test_without_the_multilingual_encoder_a_german_author_is_still_scored(plugins, context, monkeypatch, tmp_path):
    monkeypatch.setenv(MULTILINGUAL.setting, str(tmp_path))
    newcomer = Scorer(load_pooled(None, plugins, context), history=list(map(parse_post, in_german(8))))
    assert newcomer.lacks_download
    assert newcomer.score([Draft(next(iter(TRANSLATIONS)))])[0].scorable
