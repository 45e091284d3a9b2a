"""Turns a BERT encoder's published weights into a small, quantised ONNX model."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from draftcast.plugin import Array

FUSED = "com.microsoft"  # ONNX Runtime's own operators
OPSET, IR_VERSION = 17, 8
WEIGHT_LEVELS = 63  # 7 bits, since products of 8-bit weights overflow on processors without VNNI
TABLE_LEVELS, TABLE_ROWS = 127, 8192  # the table of tokens is read in pieces of this many rows


def write_onnx(weights: Path, config: Path, model: Path, fingerprint: str) -> None:
    """The model reads one text's `input_ids`. Its table of tokens lies beside it, where processes share it."""
    settings = json.loads(config.read_text("utf-8"))
    with safe_open(weights, "numpy") as tensors:
        graph = _Graph(tensors, settings)
        states = graph.embeddings()
        for layer in range(settings["num_hidden_layers"]):
            states = graph.layer(states, f"encoder.layer.{layer}")
    built = helper.make_model(
        helper.make_graph(
            graph.nodes,
            "encoder",
            [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])],
            [helper.make_tensor_value_info(states, TensorProto.FLOAT, [1, "tokens", settings["hidden_size"]])],
            graph.constants,
        ),
        opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid(FUSED, 1)],
        ir_version=IR_VERSION,
    )
    helper.set_model_props(built, {"fingerprint": fingerprint})
    onnx.save(built, model, save_as_external_data=True, location=f"{model.name}_data")


class _Graph:
    def __init__(self, tensors: Any, settings: dict[str, Any]) -> None:
        self.tensors, self.settings = tensors, settings
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def embeddings(self) -> str:
        table = self.tensors.get_slice("embeddings.word_embeddings.weight")
        size = table.get_shape()[0]
        pieces = [_quantised(table[at : min(at + TABLE_ROWS, size)], TABLE_LEVELS) for at in range(0, size, TABLE_ROWS)]
        levels, scales = (self._node("Gather", np.concatenate(each), "input_ids") for each in zip(*pieces, strict=True))
        words = self._node("Mul", self._node("Cast", levels, to=TensorProto.FLOAT), scales)
        places = self._weight("embeddings.position_embeddings") + self._weight("embeddings.token_type_embeddings")[0]
        length, first = self._node("Shape", "input_ids", start=1), np.zeros(1, np.int64)
        placed = self._node("Slice", places[None], first, length, first + 1)
        return self._normalised_sum(words, placed, "embeddings")

    def layer(self, states: str, name: str) -> str:
        attended = self._dense(self._attention(states, f"{name}.attention.self"), f"{name}.attention.output")
        states = self._normalised_sum(attended, states, f"{name}.attention.output")
        wide = self._node("Gelu", self._dense(states, f"{name}.intermediate"), domain=FUSED)
        return self._normalised_sum(self._dense(wide, f"{name}.output"), states, f"{name}.output")

    def _attention(self, states: str, name: str) -> str:
        parts = [f"{name}.{part}" for part in ("query", "key", "value")]
        weights, scales = _quantised(np.concatenate([self._weight(part) for part in parts]), WEIGHT_LEVELS)
        biases = np.concatenate([self._bias(part) for part in parts])
        levels, scale, zero = outputs = [f"{name} {each}" for each in ("levels", "scale", "zero")]
        self.nodes.append(helper.make_node("DynamicQuantizeLinear", [states], outputs))
        inputs = levels, weights.T, biases, scale, scales[:, 0], "", zero
        return self._node("QAttention", *inputs, domain=FUSED, num_heads=self.settings["num_attention_heads"])

    def _dense(self, states: str, name: str) -> str:
        weights, scales = _quantised(self._weight(f"{name}.dense"), WEIGHT_LEVELS)
        inputs = states, weights.T, scales[:, 0], "", self._bias(f"{name}.dense")
        return self._node("DynamicQuantizeMatMul", *inputs, domain=FUSED)

    def _normalised_sum(self, one: str, other: str, name: str) -> str:
        inputs = self._node("Add", one, other), self._weight(f"{name}.LayerNorm"), self._bias(f"{name}.LayerNorm")
        return self._node("LayerNormalization", *inputs, epsilon=self.settings["layer_norm_eps"])

    def _weight(self, name: str) -> Array:
        return np.asarray(self.tensors.get_tensor(f"{name}.weight"), np.float32)

    def _bias(self, name: str) -> Array:
        return np.asarray(self.tensors.get_tensor(f"{name}.bias"), np.float32)

    def _node(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        """Adds a step, whose inputs are other steps' names or constants, and returns its name."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(operator, names, [f"step {len(self.nodes)}"], **attributes))
        return str(self.nodes[-1].output[0])

    def _constant(self, values: Array) -> str:
        self.constants.append(numpy_helper.from_array(values, f"constant {len(self.constants)}"))
        return self.constants[-1].name


def _quantised(rows: Array, levels: int) -> tuple[Array, Array]:
    """Small integers, and a column with the scale of each row."""
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-9).astype(np.float32) / levels
    return np.round(rows / scales).astype(np.int8), scales
