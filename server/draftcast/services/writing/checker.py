"""The guard's entailment model: fetched only where rewrites are used."""

import threading
from concurrent.futures import Future, wait
from functools import lru_cache
from pathlib import Path

from draftcast.errors import UnavailableError
from draftcast.plugin import OfflineContext
from draftcast.pretrained.entailment import NAME, REVISION, TOKENIZER, Entailment
from draftcast.pretrained.fetching import MODEL, fetch_and_convert
from draftcast.services.application import Report, silently
from draftcast.settings import Settings

WHAT = "The model that checks rewrites"
WAIT_SECONDS = 35  # for its download, which a fast line finishes in that time

_lock = threading.Lock()
_fetches: dict[Path, Future[None]] = {}


def checker(settings: Settings) -> Entailment:
    """While it is absent no rewrite is offered: this starts the download, and says so if that takes long."""
    folder = _folder(settings)
    if not (folder / MODEL).is_file():
        with _lock:
            if folder not in _fetches:
                _fetches[folder] = Future()
                threading.Thread(target=_download_behind, args=[settings, _fetches[folder]], daemon=True).start()
            fetch = _fetches[folder]
        if not wait([fetch], WAIT_SECONDS).done:
            raise UnavailableError(f"{WHAT} is being downloaded, which happens once. Try again in a few minutes.")
        with _lock:
            _fetches.pop(folder, None)
        fetch.result()  # tells why it failed; the next request tries again
    with _lock:
        return _load(folder)


def download_checker(settings: Settings, report: Report = silently) -> None:
    """Does nothing if it is here already."""
    folder = _folder(settings)
    if (folder / MODEL).is_file():
        return
    report("Downloading the model that checks rewrites (570 MB)", 0, 0)
    try:
        fetch_and_convert(NAME, REVISION, TOKENIZER, folder)
    except Exception as error:
        raise UnavailableError(
            f"{WHAT} could not be downloaded ({type(error).__name__}). Try again when online, "
            "or ask your admin to copy it to the folder that DRAFTCAST_REWRITE_CHECKER names."
        ) from error


def _download_behind(settings: Settings, outcome: Future[None]) -> None:
    try:
        download_checker(settings)
        outcome.set_result(None)
    except UnavailableError as error:
        outcome.set_exception(error)


def _folder(settings: Settings) -> Path:
    """A download replaces its folder, so none goes to one that the admin named."""
    if settings.rewrite_checker and not (settings.rewrite_checker / MODEL).is_file():
        raise UnavailableError(f"{WHAT} is missing: the folder that DRAFTCAST_REWRITE_CHECKER names has no {MODEL}.")
    return settings.rewrite_checker or OfflineContext().downloads / "checkers" / NAME


@lru_cache(maxsize=1)
def _load(folder: Path) -> Entailment:
    try:
        return Entailment(folder)
    except Exception as error:
        raise UnavailableError(f"{WHAT} cannot be read. An admin can delete it, to have it fetched again.") from error
