"""Fills a folder with a published model, whole or not at all, and tells when it must be filled again."""

import hashlib
import json
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from draftcast.disk import why_unwritable
from draftcast.errors import DraftcastError, NotFoundError, UnavailableError
from draftcast.pretrained.hub import BROKEN, hub_file

MODEL, CHECKSUMS = "model.onnx", "checksums.json"

Fetch = Callable[[str], Path]  # one of the model's files, by its name on the hub


def fetch_and_convert(name: str, revision: str | None, tokenizer: str, folder: Path) -> None:
    """Leaves model.onnx and the `tokenizer` file. The published weights are not kept."""

    def convert(fetch: Fetch, into: Path) -> None:
        config, pieces, weights = map(fetch, ("config.json", tokenizer, "model.safetensors"))
        from draftcast.pretrained.conversion import write_onnx

        write_onnx(weights, config, into / MODEL, fingerprint=digest_of(pieces, weights))
        shutil.move(pieces, into)

    _fill(folder, name, revision, convert)


def fetch_onnx(name: str, revision: str | None, tokenizer: str, folder: Path) -> None:
    """The same for a model that is published as ONNX, quantised if the hub has it so."""

    def take(fetch: Fetch, into: Path) -> None:
        shutil.move(fetch(tokenizer), into)
        try:
            model = fetch("onnx/model_quantized.onnx")
        except NotFoundError:
            model = fetch("onnx/model.onnx")
        model.rename(into / MODEL)

    _fill(folder, name, revision, take)


def is_whole(folder: Path, load: Callable[[], object]) -> bool:
    """Whether its files are as they were fetched. One without checksums, copied by hand, need only `load`."""
    if (folder / CHECKSUMS).exists():
        return _is_as_fetched(folder)
    with suppress(UnavailableError):
        load()
        return True
    return False


def digest_of(tokenizer: Path, weights: Path) -> str:
    with weights.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha256(tokenizer.read_bytes())).hexdigest()[:16]


def _fill(folder: Path, name: str, revision: str | None, make: Callable[[Fetch, Path], None]) -> None:
    """Raises `UnavailableError` with the cause, and leaves what was there."""
    from filelock import FileLock

    work = folder.with_name(f"{folder.name}.partial")
    made = work / "made"
    try:
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if _is_as_fetched(folder):  # perhaps by another process just now
                return
            shutil.rmtree(work, ignore_errors=True)
            made.mkdir(parents=True)
            try:
                make(partial(hub_file, name, revision, work=work), made)
                (made / CHECKSUMS).write_text(json.dumps({file.name: _checksum(file) for file in made.iterdir()}))
                shutil.rmtree(folder, ignore_errors=True)
                made.rename(folder)
            except Exception as error:
                raise _failure(error, folder) from error  # now, while what filled the disk is still on it
            finally:
                shutil.rmtree(work, ignore_errors=True)
    except OSError as error:
        raise _failure(error, folder) from error


def _failure(error: Exception, folder: Path) -> UnavailableError:
    told = str(error) if isinstance(error, DraftcastError) else None
    return UnavailableError(told or why_unwritable(folder.parent, error) or BROKEN)


def _is_as_fetched(folder: Path) -> bool:
    try:
        return all(
            _checksum(folder / name) == was for name, was in json.loads((folder / CHECKSUMS).read_text()).items()
        )
    except (OSError, ValueError):
        return False


def _checksum(path: Path) -> int:
    """Against accidents, and quick enough to work out before each training."""
    checksum = 0
    with path.open("rb") as file:
        while piece := file.read(1 << 20):
            checksum = zlib.crc32(piece, checksum)
    return checksum
