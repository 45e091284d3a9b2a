"""Models as bytes: JSON and arrays in a safetensors container. Nothing is ever pickled."""

import zlib
from dataclasses import fields
from typing import Any

import numpy as np
import safetensors.numpy
from pydantic_core import to_jsonable_python

from draftcast.errors import DraftcastError, OtherFileError, PluginError, UnusableModelError
from draftcast.modelling.hosting.blame import blaming
from draftcast.modelling.hosting.registry import OWN_DISTRIBUTION, Plugins, options_of
from draftcast.modelling.saving.values import TAG, ValueReader, ValueWriter
from draftcast.modelling.training.calibration import Range, ResponseCurve, ScoreScale
from draftcast.modelling.training.personal import Part, PersonalModel
from draftcast.modelling.training.pooled import PooledModel
from draftcast.modelling.training.predictor import Predictor
from draftcast.modelling.training.response import ResponseModel
from draftcast.modelling.training.track_record import TrackRecord
from draftcast.plugin import Array, Context, Family, Learner

FORMAT = b"draftcast-model-1\n"
_CHECKSUM_BYTES = 4
_RECORDS: dict[str, Any] = {  # by the tag that the format gives each
    "NetworkModel": ResponseModel,
    "Part": Part,
    "PersonalModel": PersonalModel,
    "PooledModel": PooledModel,
    "Predictor": Predictor,
    "Range": Range,
    "ResponseCurve": ResponseCurve,
    "ScoreScale": ScoreScale,
    "TrackRecord": TrackRecord,
}
_TAGS = {record: tag for tag, record in _RECORDS.items()}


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
    except DraftcastError as error:
        raise UnusableModelError(f"The saved model cannot be used. {error}") from error


def _edition(name: str, plugins: Plugins) -> str:
    """Any change to a stranger's code counts as a new version, since we cannot know what it did."""
    installed = plugins.find(name)
    return "" if installed.distribution == OWN_DISTRIBUTION else installed.edition


class _Writer(ValueWriter):
    def __init__(self, plugins: Plugins) -> None:
        super().__init__()
        self.plugins = plugins

    def encode(self, value: Any) -> Any:
        if isinstance(value, Family | Learner):
            return self._component(value)
        if tag := _TAGS.get(type(value)):
            saved = (item.name for item in fields(value) if item.metadata.get("saved", True))
            parts = {name: self.encode(getattr(value, name)) for name in saved}
            return {TAG: tag} | parts
        return super().encode(value)

    def _component(self, component: Family | Learner) -> Any:
        with blaming(component.name):
            return {
                TAG: "family" if isinstance(component, Family) else "learner",
                "name": component.name,
                "version": [component.version, _edition(component.name, self.plugins)],
                "fingerprint": component.fingerprint() if isinstance(component, Family) else "",
                "options": self.encode(to_jsonable_python(options_of(component))),  # their types are declared
                "state": self.json(component.get_state()),  # read only once the component is known to match
            }


class _Reader(ValueReader):
    def __init__(self, arrays: dict[str, Array], plugins: Plugins, context: Context) -> None:
        super().__init__(arrays)
        self.plugins, self.context = plugins, context

    def decode(self, item: dict[str, Any]) -> Any:
        tag = item[TAG]
        if tag in _RECORDS:
            parts = {name: value for name, value in item.items() if name != TAG}
            try:
                return _RECORDS[tag](**parts)
            except TypeError:  # a field that is gone, or a new one without a default
                raise UnusableModelError("Another release of Draftcast saved it. Train it again.") from None
        return self._component(item) if tag in ("family", "learner") else super().decode(item)

    def _component(self, item: dict[str, Any]) -> Family | Learner:
        name, options = item["name"], item["options"]
        component = self.plugins.find(name).component
        if component is None or item["version"] != [component.version, _edition(name, self.plugins)]:
            raise PluginError(name, "has changed version or code since the model was trained. Train it again.")
        made = (
            self.plugins.family(name, options, self.context)
            if item[TAG] == "family"
            else self.plugins.learner(name, options)
        )
        with blaming(name):
            if isinstance(made, Family) and made.fingerprint() != item["fingerprint"]:
                raise OtherFileError(name, "now reads another file than it did in training. Train the model again.")
            self.trusted_types = made.trusted_types
            made.set_state(self.json(item["state"]))
        return made
