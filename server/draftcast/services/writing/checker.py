"""The guard's entailment model: fetched only where rewrites are used."""

import threading
from concurrent.futures import Future, wait
from functools import lru_cache
from pathlib import Path

from draftcast.errors import UnavailableError
from draftcast.plugin import OfflineContext
from draftcast.pretrained.entailment import NAME, REVISION, TOKENIZER, Entailment
from draftcast.pretrained.fetching import MODEL, fetch_and_convert, is_whole
from draftcast.services.application import Report, silently
from draftcast.settings import Settings

WHAT = "The model that checks rewrites"
WAIT_SECONDS = 35  # for its download, which a fast line finishes in that time

_lock = threading.Lock()
_fetches: dict[Path, Future[None]] = {}  # those that succeeded stay, so that a process checks the files once


def checker(settings: Settings) -> Entailment:
    """While it is absent or damaged no rewrite is offered: this starts the download, and says so if that takes long."""
    folder = _folder(settings)
    with _lock:
        if folder not in _fetches:
            _fetches[folder] = Future()
            threading.Thread(target=_download_behind, args=[settings, _fetches[folder]], daemon=True).start()
        fetch = _fetches[folder]
    if not wait([fetch], WAIT_SECONDS).done:
        raise UnavailableError(f"{WHAT} is being downloaded, which happens once. Try again in a few minutes.")
    with _lock:
        if fetch.exception():
            _fetches.pop(folder, None)  # the next request tries again
        fetch.result()
        return _load(folder)


def download_checker(settings: Settings, report: Report = silently) -> None:
    """Does nothing if it is here and whole."""
    folder = _folder(settings)
    if settings.rewrite_checker or is_whole(folder, lambda: _load(folder)):
        return
    report("Downloading the model that checks rewrites (570 MB)", 0, 0)
    try:
        fetch_and_convert(NAME, REVISION, TOKENIZER, folder)
    except UnavailableError as error:
        raise UnavailableError(f"{WHAT} could not be downloaded. {error}") from error
    _load.cache_clear()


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
        raise UnavailableError(f"{WHAT} in {folder} cannot be read.") from error
