"""Writes the shipped graph that runs half of the English encoder's layers, and checks it on authors left out.

    python fitting/encoder.py FOLDER...    each holds a native JSON Lines file per author

A linear map, fitted by least squares, turns what the kept layers compute into an estimate of the whole model's vector.
It learns from the texts of the older half of each timeline, and sees no count. The graph holds only that map: for
every other weight it names a place in the published file.
"""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnx.external_data_helper import ExternalDataInfo, set_external_data, uses_external_data
from onnx.utils import Extractor
from timelines import read_posts

from draftcast.plugin import Array, OfflineContext
from draftcast_plugins.common.links import without_links
from draftcast_plugins.default.encoders.running import ABRIDGED, PLACES, PUBLISHED, Encoder
from draftcast_plugins.default.encoders.sources import ENGLISH, files_in
from draftcast_plugins.default.families.meaning import Meaning

# Layers 0, 4 and 5 come nearest to all six. The first three score drafts as well, but find similar posts worse.
LAYER_OUTPUT = "/encoder/layer.{}/output/LayerNorm/Add_1_output_0"
FIRST, LAST_SKIPPED, LAST = LAYER_OUTPUT.format(0), LAYER_OUTPUT.format(3), "last_hidden_state"
POSTS_PER_AUTHOR, PENALTY = 200, 1e-5
LEAST_REFERRED = 1024  # bytes; smaller constants stay in the graph


def abridged(published: Path, read_out: Array) -> onnx.ModelProto:
    """Its output is the mean state after the first layer and after the last, side by side, times `read_out`."""
    model = onnx.load(published)
    graph = model.graph
    for node in graph.node:
        node.input[:] = [FIRST if name == LAST_SKIPPED else name for name in node.input]
    graph.node.extend(
        [
            helper.make_node("Concat", [FIRST, LAST], ["states"], axis=2),
            helper.make_node("ReduceMean", ["states"], ["means"], axes=[1], keepdims=0),
            helper.make_node("Cast", ["saved read-out"], ["read-out"], to=TensorProto.FLOAT),
            helper.make_node("Gemm", ["means", "read-out", "shift"], ["vector"]),
        ]
    )
    graph.initializer.append(numpy_helper.from_array(read_out[:-1].astype(np.float16), "saved read-out"))
    graph.initializer.append(numpy_helper.from_array(read_out[-1].astype(np.float32), "shift"))
    graph.output.append(helper.make_tensor_value_info("vector", TensorProto.FLOAT, [1, read_out.shape[1]]))
    model = Extractor(model).extract_model([each.name for each in graph.input], ["vector"])
    del model.graph.value_info[:]
    return model


def refer_to_published(model: onnx.ModelProto, published: bytes) -> None:
    for tensor in model.graph.initializer:
        if len(tensor.raw_data) >= LEAST_REFERRED and (offset := published.find(tensor.raw_data)) >= 0:
            set_external_data(tensor, PUBLISHED, offset, len(tensor.raw_data))
            tensor.ClearField("raw_data")


def write_places(model: onnx.ModelProto) -> None:
    """So that the product need not load the `onnx` library to find them."""
    places = {
        it.name: (helper.tensor_dtype_to_np_dtype(it.data_type).str, list(it.dims), ExternalDataInfo(it).offset)
        for it in filter(uses_external_data, model.graph.initializer)
    }
    PLACES.write_text(json.dumps(places).replace('], "', '],\n"') + "\n")


def older_texts(path: Path) -> list[str]:
    """Empty for an author who gets the multilingual encoder."""
    drafts = [post.draft for post in read_posts(path)]
    older = [] if Meaning().options_for(drafts) else drafts[: len(drafts) // 2]
    return list(map(without_links, older[-POSTS_PER_AUTHOR:]))


def vectors(encoder: Encoder, texts: list[str]) -> Array:
    with ThreadPoolExecutor() as pool:
        return np.array(list(pool.map(encoder.unscaled, texts)), float)


def unit(rows: Array) -> Array:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def fit_read_out(means: Array, wanted: Array) -> Array:
    return np.linalg.solve(means.T @ means + PENALTY * len(means) * np.eye(means.shape[1]), means.T @ wanted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    by_author = [older_texts(path) for folder in parser.parse_args().folders for path in sorted(folder.glob("*.jsonl"))]
    texts = [text for own in by_author for text in own]
    left_out = np.repeat(np.arange(len(by_author)) % 10 == 0, list(map(len, by_author)))

    downloads = OfflineContext().downloads
    ENGLISH.download(downloads)
    published, tokenizer = files_in(ENGLISH.folder(downloads))
    wanted = vectors(Encoder(published, tokenizer, abridge=False), texts)
    width = 2 * wanted.shape[1]
    with TemporaryDirectory() as folder:
        onnx.save(abridged(published, np.eye(width + 1, width)), probe := Path(folder, "model.onnx"))
        means = np.column_stack([vectors(Encoder(probe, tokenizer), texts), np.ones(len(texts))])
    readable = wanted.any(axis=1)
    means, wanted, left_out = means[readable], unit(wanted[readable]), left_out[readable]

    estimated = unit(means[left_out] @ fit_read_out(means[~left_out], wanted[~left_out]))
    print(f"Mean cosine to the whole model's vector, left out: {np.mean(np.sum(estimated * wanted[left_out], 1)):.2f}")
    model = abridged(published, fit_read_out(means, wanted))
    refer_to_published(model, published.read_bytes())
    ABRIDGED.write_bytes(model.SerializeToString())
    write_places(model)
    print(f"{ABRIDGED}: {len(means):,} texts, {ABRIDGED.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
