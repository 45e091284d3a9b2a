"""One file from the hub, checked against the hub's digest. A hub that cannot be reached is given up at once."""

import hashlib
import math
import shutil
import time
from pathlib import Path

from draftcast.disk import full
from draftcast.errors import NotFoundError, UnavailableError

OFFLINE = "The download site cannot be reached. Check that Draftcast's machine is online."
BROKEN = "The download was cut off or damaged on its way. The next try starts afresh."
SILENCE = ".silent"  # ends the name of a file that tells other processes not to wait for the hub too
SILENCE_SECONDS = 300


def hub_file(name: str, revision: str | None, file: str, work: Path) -> Path:
    """Saved under `work`. Raises `NotFoundError` if the model has no such file."""
    from huggingface_hub import hf_hub_download

    size, digest = _listing(name, revision, file, silence=work.with_suffix(SILENCE))
    if size > shutil.disk_usage(work).free:
        raise UnavailableError(f"It needs {math.ceil(size / 1e6):,} MB. {full(work.parent)}")
    path = Path(hf_hub_download(name, file, revision=revision, local_dir=work, force_download=True))
    if not _has_digest(path, digest):
        raise UnavailableError(BROKEN)
    return path


def forget_silence(downloads: Path) -> None:
    """For someone who asks for a download now."""
    for mark in downloads.rglob(f"*{SILENCE}"):
        mark.unlink(missing_ok=True)


def _listing(name: str, revision: str | None, file: str, silence: Path) -> tuple[int, str]:
    """The file's size and digest. Asks once, where the client's own download retries for 23 seconds."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError, RemoteEntryNotFoundError

    began = time.time()
    if silence.exists() and 0 <= began - silence.stat().st_mtime < SILENCE_SECONDS:
        raise UnavailableError(OFFLINE)
    try:
        listed = get_hf_file_metadata(hf_hub_url(name, file, revision=revision), timeout=constants.HF_HUB_ETAG_TIMEOUT)
    except RemoteEntryNotFoundError as error:
        raise NotFoundError(f"The download site has no {file} for it.") from error
    except HFValidationError as error:
        raise NotFoundError("It is neither a folder nor the name of a model.") from error
    except HfHubHTTPError as error:
        raise UnavailableError(f"The download site refused it (HTTP {error.response.status_code}).") from error
    except Exception as error:  # the client's versions differ in their HTTP library, and so in its errors
        if time.time() - began >= constants.HF_HUB_ETAG_TIMEOUT:
            silence.touch()
        raise UnavailableError(OFFLINE) from error
    if listed.commit_hash is None:  # such as a hotel's sign-in page
        raise UnavailableError(OFFLINE)
    return listed.size or 0, listed.etag or ""


def _has_digest(path: Path, digest: str) -> bool:
    """The hub gives a large file's SHA-256, and a small one's name in git. A mirror may give neither."""
    as_in_git = hashlib.sha1(b"blob %d\0" % path.stat().st_size, usedforsecurity=False)
    hashing = {64: hashlib.sha256(), 40: as_in_git}.get(len(digest))
    with path.open("rb") as file:
        return hashing is None or hashlib.file_digest(file, lambda: hashing).hexdigest() == digest
