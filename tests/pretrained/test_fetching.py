"""How a model arrives when the hub, the line or the disk fails."""

import shutil
import time
from types import SimpleNamespace

import onnx
import platformdirs
import pytest
from huggingface_hub import constants
from tests.history.stand_ins import HANG, Answer
from tests.support.checker import tiny_deberta
from tests.support.stores import stored_author
from tests.support.timelines import STRONG

from draftcast.errors import UnavailableError
from draftcast.pretrained.fetching import fetch_and_convert
from draftcast.pretrained.hub import forget_silence
from draftcast_plugins.default.encoders.sources import ENGLISH, Source

OWN = Source("DRAFTCAST_TEST_ENCODER", "someone/encoder", "main")
UNREACHABLE = "cannot be reached"


@pytest.fixture
def fetch(hub, tmp_path, monkeypatch):
    tiny_deberta(hub.folder)
    monkeypatch.setattr("huggingface_hub.file_download.time", SimpleNamespace(sleep=lambda _: None, time=time.time))
    return lambda: fetch_and_convert("someone/model", "main", "tokenizer.json", tmp_path / "model")


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}


def flipped(content):
    return content[:-2] + bytes([content[-2] ^ 1]) + content[-1:]


def halved(content):
    return content[: len(content) // 2]


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (Answer(503), "HTTP 503"),
        (Answer(401), "HTTP 401"),
        (Answer(200, b"Sign in to the hotel's network"), UNREACHABLE),
        (Answer(404, b"", {"X-Error-Code": "EntryNotFound"}), "has no config.json"),
    ],
)
def test_a_hub_that_refuses_is_asked_once(hub, fetch, fault, said):
    hub.fail(fault)
    with pytest.raises(UnavailableError, match=said):
        fetch()
    assert len(hub.requests) == 1


def test_a_silent_hub_is_waited_for_once_unless_someone_asks(hub, fetch, tmp_path, monkeypatch):
    hub.fail(HANG)
    with monkeypatch.context() as impatient:
        impatient.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 0.2)
        with pytest.raises(UnavailableError, match=UNREACHABLE):
            fetch()
    with pytest.raises(UnavailableError, match=UNREACHABLE):
        fetch()
    assert len(hub.requests) == 1
    forget_silence(tmp_path)
    fetch()


@pytest.mark.parametrize(
    "spoil", [halved, flipped, lambda content: flipped(content) if len(content) > 9999 else content]
)
def test_what_arrives_damaged_is_not_kept(hub, fetch, tmp_path, spoil):
    whole, hub.spoil = hub.spoil, spoil
    with pytest.raises(UnavailableError, match="cut off or damaged"):
        fetch()
    assert files_in(tmp_path) == {}
    hub.spoil = whole
    fetch()
    assert set(files_in(tmp_path)) == {"model.onnx", "model.onnx_data", "tokenizer.json", "checksums.json"}


@pytest.mark.parametrize(("file", "spoil"), [("model.onnx_data", flipped), ("checksums.json", halved)])
def test_what_is_damaged_later_is_fetched_again(hub, fetch, tmp_path, file, spoil):
    fetch()
    whole, asked = files_in(tmp_path), len(hub.requests)
    fetch()
    assert len(hub.requests) == asked
    (tmp_path / "model" / file).write_bytes(spoil(whole[file]))
    fetch()
    assert files_in(tmp_path) == whole


def test_a_file_with_no_room_is_not_started(hub, fetch, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=10))
    with pytest.raises(UnavailableError, match="is full") as failure:
        fetch()
    assert (str(tmp_path) in str(failure.value), len(hub.requests)) == (True, 1)


def test_an_encoder_without_checksums_is_fetched_again_only_if_it_cannot_be_read(hub, checker_folder, tmp_path):
    shutil.copytree(checker_folder, OWN.folder(tmp_path / "whole"))
    OWN.download(tmp_path / "whole")
    assert hub.requests == []

    shutil.copytree(checker_folder, OWN.folder(tmp_path))
    (OWN.folder(tmp_path) / "model.onnx").write_text("cut off")
    shutil.copy(checker_folder / "tokenizer.json", hub.folder)
    (hub.folder / "onnx").mkdir()
    onnx.save(onnx.load(checker_folder / "model.onnx"), hub.folder / "onnx" / "model.onnx")
    OWN.download(tmp_path)
    assert OWN.installed(tmp_path).fingerprint == "tiny"


def test_offline_a_score_and_a_training_each_say_so_once(hub, app, draftcast, tmp_path, monkeypatch, caplog):
    monkeypatch.delenv(ENGLISH.setting, raising=False)
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path)
    monkeypatch.setattr(time, "sleep", lambda seconds: pytest.fail("It waited to try again"))
    hub.stop()
    result = draftcast("score", STRONG)
    assert (result.exit_code, result.output.count(UNREACHABLE), result.stderr, caplog.text) == (0, 1, "", "")
    result = draftcast("train", stored_author(app))
    assert (result.exit_code, result.output.count(UNREACHABLE), caplog.text) == (0, 1, "")
