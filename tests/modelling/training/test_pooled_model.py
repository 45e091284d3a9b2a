"""The shipped pooled model, and the encoder that it reads meaning with."""

import re
import shutil
from dataclasses import make_dataclass
from importlib.resources import files

import numpy as np
import pytest
from tests.support.timelines import STRONG, WEAK, made_up_timeline

from draftcast.errors import UnusableModelError
from draftcast.history.native import parse_post
from draftcast.modelling.saving import packing
from draftcast.modelling.saving.models import load_model, save_model
from draftcast.modelling.saving.pooled_file import load_pooled
from draftcast.modelling.saving.provenance import provenance
from draftcast.modelling.scoring.padding import without_padding
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.training.calibration import Range
from draftcast.modelling.training.personal import train_personal
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.plugin import Draft, OfflineContext
from draftcast_plugins.default.encoders.running import Encoder
from draftcast_plugins.default.encoders.sources import ENGLISH

PLAIN = [
    "Our new report on river water quality is out today.",
    "We are hiring a volunteer coordinator for the spring.",
    "Thanks to everyone who came to the open evening",
    "The library will close early on Friday.",
]
POSTS = [parse_post(record) for record in made_up_timeline(count=80)]


def scores(scorer, texts):
    return np.array([answer.score for answer in scorer.score([Draft(text) for text in texts])])


def test_it_is_small_and_names_no_account(pooled):
    assert len((files("draftcast_plugins.default") / "pooled.model").read_bytes()) < 8_000_000
    terms = next(family for family in pooled.predictor.families if family.name == "words").terms_
    assert len(terms) > 1000
    assert not [term for term in terms if re.search(r"[@#]\w|://", term)]


def test_it_reads_meaning_where_the_encoder_is_present(pooled):
    assert pooled.missing == {}
    assert "meaning" in [family.name for family in pooled.predictor.families]


@pytest.mark.parametrize(
    "padding",
    [" breaking" * 20, " #news #love #today #follow #viral #photo #life #happy #music #art #fun #best", "!" * 20],
)
def test_padding_buys_no_high_score(pooled, padding):
    before, after = scores(Scorer(pooled), PLAIN), scores(Scorer(pooled), [text + padding for text in PLAIN])
    assert (after <= before + 1e-3).all()


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Go go go go go go go now", "now"),
        ("Out today. Buy it, buy it, buy it, thanks", "Out today. thanks"),
        ("Our new report is out today. Our new report is out today.", "Our new report is out today."),
        ("Ha ha ha ha ha ha", ""),
        ("Buy it buy it buy it", ""),
        ("Hi #a #b #c #d #e #f all", "Hi all"),
        ("We must stop this. We must stop that. We must stop them!!! #a #b #c", None),
    ],
)
def test_only_padding_is_taken_for_padding(text, plain):
    assert getattr(without_padding(Draft(text)), "text", None) == plain


def test_spacing_changes_nothing(pooled):
    spaced = [f"  {text.replace(' ', '  ')} \n" for text in PLAIN]
    assert scores(Scorer(pooled), spaced) == pytest.approx(scores(Scorer(pooled), PLAIN))


def test_retraining_encodes_only_new_posts(plugins, pooled, monkeypatch):
    fitter = RecipeFitter(plugins.recipe("default", "author"), plugins, OfflineContext())
    train_personal(POSTS[:70], fitter, pooled)
    encoded, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, text: encoded.append(text) or encode(self, text))
    train_personal(POSTS, fitter, pooled)
    assert set(encoded) == {post.text for post in POSTS[70:]} - {post.text for post in POSTS[:70]}


@pytest.mark.parametrize("text", ["🦄🎉🌍", "မင်္ဂလာပါ ခင်ဗျာ", ""])
def test_an_unreadable_text_has_no_vector(plugins, context, pooled, text):
    vectors = plugins.family("meaning", {}, context).transform([Draft(text), Draft("Hello there")]).values
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([0, 1], abs=1e-3)


def test_without_an_encoder_everything_works_and_says_what_is_missing(plugins, context, monkeypatch, tmp_path):
    monkeypatch.setenv("DRAFTCAST_ENCODER", str(tmp_path))
    plainer = load_pooled(None, plugins, context, download=True)
    model = train_personal(POSTS, RecipeFitter(plugins.recipe("default", "author"), plugins, context), plainer)
    for scorer in Scorer(plainer), Scorer(plainer, model):
        (note,) = scorer.score([Draft(STRONG)])[0].notes
        assert note.code == "missing_family"
        assert "DRAFTCAST_ENCODER" in note.message
    strong, weak = scores(Scorer(plainer, model), [STRONG, WEAK])
    assert strong > weak + 30


def test_an_encoders_arrival_makes_a_model_stale(plugins, context, pooled, monkeypatch):
    fitter = RecipeFitter(plugins.recipe("default", "author"), plugins, context)
    with_it = provenance(fitter, pooled)
    monkeypatch.setenv("DRAFTCAST_ENCODER", "none")
    assert [name for name, version in provenance(fitter, pooled).items() if version != with_it[name]] == ["meaning"]


def test_a_model_with_another_releases_layout_is_refused(plugins, context, monkeypatch):
    blob = packing.pack(Range(1.0, 2.0), plugins)
    monkeypatch.setitem(packing._RECORDS, "Range", make_dataclass("Range", ["width"]))
    with pytest.raises(UnusableModelError, match="Another release"):
        packing.unpack(blob, plugins, context)


def test_a_model_is_used_only_with_the_encoder_that_made_it(plugins, context, pooled, monkeypatch, tmp_path):
    model = train_personal(POSTS, RecipeFitter(plugins.recipe("default", "author"), plugins, context), pooled)
    blob = save_model(model, plugins, context)
    same, other = tmp_path / "same", tmp_path / "other"
    for folder in same, other:
        shutil.copytree(ENGLISH.folder(context.downloads), folder)
    with (other / "tokenizer.json").open("a") as tokenizer:
        tokenizer.write("\n")

    monkeypatch.setenv("DRAFTCAST_ENCODER", str(same))
    reloaded = Scorer(pooled, load_model(blob, plugins, context, pooled))
    assert scores(reloaded, PLAIN) == pytest.approx(scores(Scorer(pooled, model), PLAIN), abs=0.01)
    monkeypatch.setenv("DRAFTCAST_ENCODER", str(other))
    with pytest.raises(UnusableModelError, match="another file"):
        load_model(blob, plugins, context, pooled)
