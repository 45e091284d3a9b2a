"""A sentence encoder on ONNX Runtime, and where its files come from."""

import hashlib
import os
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from draftcast.plugin import Array, UnavailableError

SETTING = "DRAFTCAST_ENCODER"  # a folder, a model's name on the hub, or "none"
DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # the files that the shipped pooled model was fitted with
MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
TOKENIZER_FILE = "tokenizer.json"
MOST_TOKENS = 128
MOST_CHARACTERS = 2000  # more than MOST_TOKENS can hold; spares the tokeniser a very long draft


class Encoder:
    """Encodes one text at a time: a quantised model scales by its whole input, so batches would change the vectors."""

    def __init__(self, model: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        settings: Any = Tokenizer.from_file(str(tokenizer))
        settings.padding, settings.truncation = None, Truncation(max_length=MOST_TOKENS)
        self._tokenizer = settings.compile()
        self._markers = len(self._ids(""))
        self._unknown = self._ids("\N{UNICORN FACE}")[-1 - self._markers // 2]  # a sign that English models cannot read
        with model.open("rb") as weights:
            digest = hashlib.file_digest(weights, lambda: hashlib.sha256(tokenizer.read_bytes()))
        self.fingerprint = digest.hexdigest()[:16]

    @cached_property
    def width(self) -> int:
        return len(self._run(self._ids("width")))

    def encode(self, text: str) -> Array:
        """A unit vector, or zeros for a text that the model mostly cannot read."""
        ids = self._ids(text[:MOST_CHARACTERS])
        if 2 * np.count_nonzero(ids == self._unknown) >= len(ids) - self._markers:
            return np.zeros(self.width, np.float16)
        vector = self._run(ids)
        unit: Array = (vector / np.linalg.norm(vector)).astype(np.float16)
        return unit

    def _ids(self, text: str) -> Array:
        return np.array(self._tokenizer.encode(text).ids, np.int64)

    def _run(self, ids: Array) -> Array:
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids)}
        feed = {name: given.get(name, np.zeros_like(ids))[None] for name in self._inputs}
        output: Array = self._session.run(None, feed)[0][0]
        return output.mean(axis=0) if output.ndim == 2 else output


def installed_encoder(downloads: Path) -> Encoder:
    """The chosen encoder, made once in each process. Reads only the disk."""
    return _load(_chosen(), downloads, os.getpid())


def download_encoder(downloads: Path) -> None:
    """Fetch the chosen encoder unless it is here already. The hub's client shows the progress."""
    name = _chosen()
    if name == "none" or Path(name).is_absolute() or Path(name).is_dir() or _files(_folder(name, downloads)):
        return
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    def fetch(file: str) -> None:
        revision = DEFAULT_REVISION if name == DEFAULT_ENCODER else None
        hf_hub_download(name, file, revision=revision, local_dir=_folder(name, downloads))

    try:
        fetch(TOKENIZER_FILE)
        try:
            fetch(MODEL_FILES[0])
        except RemoteEntryNotFoundError:
            fetch(MODEL_FILES[1])
    except Exception as error:
        raise UnavailableError(
            f"The encoder '{name}' could not be downloaded ({type(error).__name__}). "
            f"Train again when online, or set {SETTING} to a folder that holds it."
        ) from error


def _chosen() -> str:
    return os.environ.get(SETTING) or DEFAULT_ENCODER


def _folder(name: str, downloads: Path) -> Path:
    return Path(name) if Path(name).is_absolute() or Path(name).is_dir() else downloads / "encoders" / name


def _files(folder: Path) -> tuple[Path, Path] | None:
    model = next((folder / file for file in MODEL_FILES if (folder / file).is_file()), None)
    return (model, folder / TOKENIZER_FILE) if model and (folder / TOKENIZER_FILE).is_file() else None


@cache
def _load(name: str, downloads: Path, process: int) -> Encoder:
    if name == "none":
        raise UnavailableError(f"The encoder is turned off by {SETTING}.")
    files = _files(_folder(name, downloads))
    if files is None:
        raise UnavailableError(
            f"The encoder '{name}' is not on this machine. Training downloads it when online; "
            f"or set {SETTING} to a folder with model.onnx and {TOKENIZER_FILE}."
        )
    try:
        return Encoder(*files)
    except Exception as error:
        raise UnavailableError(f"The encoder '{name}' cannot be read: {error}") from error
