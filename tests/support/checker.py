"""A tiny DeBERTa with random weights, in place of the guard's model, which is too large to fetch for a test."""

import json

import numpy as np
from safetensors.numpy import save_file

WIDTH, HEADS, LAYERS, BUCKETS, PLACES = 128, 4, 2, 8, 512
WORDS = ["[UNK]", "[CLS]", "[SEP]", "otter", "pups", "swim"]


def tiny_deberta(folder, lean=0):
    """Writes the files as the hub has them. A large `lean` makes it find that everything follows."""
    chance, square = np.random.default_rng(0), (WIDTH, WIDTH)
    shapes = {"embeddings.word_embeddings": (len(WORDS), WIDTH), "encoder.rel_embeddings": (2 * BUCKETS, WIDTH)}
    shapes |= dict.fromkeys(["embeddings.LayerNorm", "encoder.LayerNorm"], (WIDTH,))
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        shapes |= {f"{layer}.attention.self.{name}_proj": square for name in ("query", "key", "value")}
        shapes |= {f"{layer}.{name}.dense": square for name in ("attention.output", "intermediate", "output")}
        shapes |= {f"{layer}.{name}.LayerNorm": (WIDTH,) for name in ("attention.output", "output")}
    shapes = {f"deberta.{name}": shape for name, shape in shapes.items()}
    shapes |= {"pooler.dense": square, "classifier": (3, WIDTH)}
    weights = {f"{name}.weight": chance.normal(len(shape) == 1, 0.1, shape) for name, shape in shapes.items()}
    weights |= {f"{name}.bias": chance.normal(0, 0.1, shape[0]) for name, shape in shapes.items()}
    weights["classifier.bias"][0] += lean
    save_file({name: values.astype(np.float32) for name, values in weights.items()}, folder / "model.safetensors")
    config = {
        "model_type": "deberta-v2",
        "hidden_size": WIDTH,
        "num_attention_heads": HEADS,
        "num_hidden_layers": LAYERS,
        "layer_norm_eps": 1e-7,
        "position_buckets": BUCKETS,
        "max_position_embeddings": PLACES,
        "id2label": dict(enumerate(["entailment", "neutral", "contradiction"])),
    }
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "vocab": {word: number for number, word in enumerate(WORDS)},
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
        },
    }
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return weights


def converted(folder, lean=0):
    from draftcast.pretrained.conversion import write_onnx

    weights = tiny_deberta(folder, lean)
    write_onnx(folder / "model.safetensors", folder / "config.json", folder / "model.onnx", "tiny")
    return weights
