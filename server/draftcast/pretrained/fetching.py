"""Fetches a model's published weights, and keeps them as a small ONNX model."""

import hashlib
import shutil
from pathlib import Path

MODEL = "model.onnx"


def fetch_and_convert(name: str, revision: str | None, tokenizer: str, folder: Path) -> None:
    """The folder appears whole or not at all, with model.onnx and the `tokenizer` file. The weights are not kept."""
    from filelock import FileLock
    from huggingface_hub import hf_hub_download

    from draftcast.pretrained.conversion import write_onnx

    work = folder.with_name(f"{folder.name}.partial")
    with FileLock(folder.with_name(f"{folder.name}.lock")):
        if (folder / MODEL).is_file() and (folder / tokenizer).is_file():  # another process has just done it
            return
        config, pieces, weights = (
            Path(hf_hub_download(name, file, revision=revision, local_dir=work))
            for file in ("config.json", tokenizer, "model.safetensors")
        )
        converted = work / "converted"
        for leftover in converted, folder:
            shutil.rmtree(leftover, ignore_errors=True)
        converted.mkdir()
        write_onnx(weights, config, converted / MODEL, fingerprint=digest_of(pieces, weights))
        shutil.copy(pieces, converted)
        converted.rename(folder)
        shutil.rmtree(work)


def digest_of(tokenizer: Path, weights: Path) -> str:
    with weights.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha256(tokenizer.read_bytes())).hexdigest()[:16]
