"""Models as bytes: JSON and arrays in a safetensors container. Nothing is ever pickled."""

import json
import zlib
from dataclasses import fields
from pathlib import PurePath
from typing import Any

import numpy as np
import safetensors.numpy

from draftcast.errors import PluginError, UnavailableError, UnusableModelError
from draftcast.modelling.calibration import Range, ResponseCurve, ScoreScale
from draftcast.modelling.network import NetworkModel
from draftcast.modelling.personal import Part, PersonalModel
from draftcast.modelling.pooled import PooledModel
from draftcast.modelling.predictor import Predictor
from draftcast.modelling.registry import OWN_DISTRIBUTION, Plugins, blaming, options_of
from draftcast.modelling.track_record import TrackRecord
from draftcast.plugin import Array, Context, Family, Learner

FORMAT = b"draftcast-model-1\n"
_CHECKSUM_BYTES = 4
_RECORDS: dict[str, Any] = {
    record.__name__: record
    for record in (
        NetworkModel,
        Part,
        PersonalModel,
        PooledModel,
        Predictor,
        Range,
        ResponseCurve,
        ScoreScale,
        TrackRecord,
    )
}


def pack(value: Any, plugins: Plugins) -> bytes:
    writer = _Writer(plugins)
    document = np.frombuffer(writer.json(value).encode(), np.uint8)
    body = safetensors.numpy.save(writer.arrays | {"document": document})
    return FORMAT + zlib.crc32(body).to_bytes(_CHECKSUM_BYTES) + body


def unpack(blob: bytes, plugins: Plugins, context: Context) -> Any:
    checksum, body = blob[len(FORMAT) : len(FORMAT) + _CHECKSUM_BYTES], blob[len(FORMAT) + _CHECKSUM_BYTES :]
    if not blob.startswith(FORMAT) or zlib.crc32(body) != int.from_bytes(checksum):
        raise UnusableModelError("The saved model is damaged, or of another format. Train it again.")
    arrays = safetensors.numpy.load(body)
    try:
        return _Reader(arrays, plugins, context).json(arrays["document"].tobytes())
    except (PluginError, UnavailableError) as error:
        raise UnusableModelError(f"The saved model cannot be used. {error}") from error


def _release(name: str, plugins: Plugins) -> str:
    """A stranger's release counts as part of its version, since we cannot know what it changed."""
    installed = plugins.find(name)
    return "" if installed.distribution == OWN_DISTRIBUTION else f"{installed.distribution} {installed.release}"


class _Writer:
    def __init__(self, plugins: Plugins) -> None:
        self.plugins = plugins
        self.arrays: dict[str, Array] = {}

    def json(self, value: Any) -> str:
        return json.dumps(value, default=self._encode, separators=(",", ":"))

    def _encode(self, value: Any) -> Any:
        if isinstance(value, np.generic | PurePath):
            return value.item() if isinstance(value, np.generic) else str(value)
        if isinstance(value, np.ndarray):
            return self._array(value)
        if isinstance(value, set | frozenset):
            return {"$": "set", "items": sorted(value)}
        if isinstance(value, Family | Learner):
            return self._component(value)
        if _RECORDS.get(type(value).__name__) is type(value):
            return {"$": type(value).__name__} | {item.name: getattr(value, item.name) for item in fields(value)}
        if getattr(value, "format", None) in ("csr", "csc"):
            return {"$": value.format, "parts": [value.data, value.indices, value.indptr], "shape": value.shape}
        if hasattr(value, "get_params"):
            import skops.io

            return {"$": "estimator", "bytes": np.frombuffer(skops.io.dumps(value), np.uint8)}
        raise TypeError(f"its state holds a {type(value).__name__}, which cannot be saved")

    def _array(self, value: Array) -> Any:
        if value.dtype.kind in "OU":
            return {"$": "strings", "items": value.tolist()}
        self.arrays[key := str(len(self.arrays))] = np.asarray(value, order="C")
        return {"$": "array", "key": key}

    def _component(self, component: Family | Learner) -> Any:
        with blaming(component.name):
            return {
                "$": "family" if isinstance(component, Family) else "learner",
                "name": component.name,
                "version": [component.version, _release(component.name, self.plugins)],
                "fingerprint": component.fingerprint() if isinstance(component, Family) else "",
                "options": options_of(component),
                "state": self.json(component.get_state()),  # read only once the component is known to match
            }


class _Reader:
    def __init__(self, arrays: dict[str, Array], plugins: Plugins, context: Context) -> None:
        self.arrays, self.plugins, self.context = arrays, plugins, context
        self.trusted_types: tuple[str, ...] = ()

    def json(self, document: str | bytes) -> Any:
        return json.loads(document, object_hook=self._decode)

    def _decode(self, item: dict[str, Any]) -> Any:
        tag = item.get("$")
        if not isinstance(tag, str):
            return item
        if tag in _RECORDS:
            return _RECORDS[tag](**{name: value for name, value in item.items() if name != "$"})
        match tag:
            case "array":
                return self.arrays[item["key"]]
            case "strings":
                return np.array(item["items"])
            case "set":
                return set(item["items"])
            case "csr" | "csc":
                from scipy import sparse

                return getattr(sparse, f"{tag}_array")(tuple(item["parts"]), shape=tuple(item["shape"]))
            case "estimator":
                return self._estimator(item["bytes"].tobytes())
            case "family" | "learner":
                return self._component(item)
        return item

    def _estimator(self, saved: bytes) -> Any:
        import skops.io

        own = [name for name in skops.io.get_untrusted_types(data=saved) if name.startswith("sklearn.")]
        return skops.io.loads(saved, trusted=[*own, *self.trusted_types])

    def _component(self, item: dict[str, Any]) -> Family | Learner:
        name, options = item["name"], item["options"]
        made = (
            self.plugins.family(name, options, self.context)
            if item["$"] == "family"
            else self.plugins.learner(name, options)
        )
        if item["version"] != [made.version, _release(name, self.plugins)]:
            raise PluginError(name, "has changed version since the model was trained. Train it again.")
        with blaming(name):
            if isinstance(made, Family) and made.fingerprint() != item["fingerprint"]:
                raise PluginError(name, "now reads another file than it did in training. Train the model again.")
            self.trusted_types = made.trusted_types
            made.set_state(self.json(item["state"]))
        return made
