"""How the guard's model arrives, and what a request gets meanwhile."""

import time

import platformdirs
import pytest
from tests.history.stand_ins import HANG
from tests.support.checker import tiny_deberta
from tests.support.clients import client_for
from tests.support.language_model import LanguageModel

from draftcast.errors import UnavailableError
from draftcast.pretrained.entailment import NAME, REVISION
from draftcast.services.writing.checker import checker, download_checker
from draftcast.settings import Settings


def test_a_request_starts_one_download_and_never_waits_for_it(hub, tmp_path, monkeypatch):
    def outcome():
        try:
            return checker(Settings(home=tmp_path))
        except UnavailableError as error:
            return str(error)

    def final_outcome():
        while "being downloaded" in str(found := outcome()):
            time.sleep(0.01)
        return found

    monkeypatch.setattr("draftcast.services.writing.checker.WAIT_SECONDS", 0.01)
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path)
    tiny_deberta(hub.folder, lean=20)
    hub.fail(HANG)
    assert all("being downloaded" in outcome() for _ in range(3))
    hub.stopping.set()
    assert "could not be downloaded. The download site cannot be reached" in final_outcome()
    assert len(hub.requests) == 1
    (tmp_path / "checkers" / NAME).mkdir()
    (tmp_path / "checkers" / NAME / "model.onnx").write_text("cut off")
    assert final_outcome().chance("otter", "pups") > 0.99
    assert all(REVISION in request.path for request in hub.requests)


def test_without_it_nothing_is_offered_or_paid_for(make_app, tmp_path):
    model = LanguageModel("Pups swim!").start()
    try:
        client = client_for(make_app(**model.settings(rewrite_checker=tmp_path)), admin=True)
        for more in {}, {"candidates": ["Pups swim!"]}:
            answer = client.post("/api/v1/rewrites", json={"text": "Pups swim."} | more)
            assert (answer.status_code, "DRAFTCAST_REWRITE_CHECKER" in answer.json["message"]) == (503, True)
        assert model.requests == []
    finally:
        model.stop()


def test_an_admins_folder_is_never_replaced(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(UnavailableError, match="missing"):
        download_checker(Settings(rewrite_checker=tmp_path))
    assert (tmp_path / "notes.txt").exists()
