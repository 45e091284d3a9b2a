"""That the converted DeBERTa computes what its weights do."""

import math

import numpy as np
import pytest
from scipy.special import erf, softmax
from tests.support.checker import BUCKETS, HEADS, LAYERS, PLACES, WIDTH, WORDS, converted

from draftcast.pretrained.entailment import Entailment


def bucket(apart):
    near, size = BUCKETS // 2, abs(apart)
    if size > near:
        size = near + math.ceil(math.log(size / near, (PLACES - 1) / near) * (near - 1))
    return BUCKETS + int(math.copysign(size, apart))


def plain_deberta(weights, ids):
    def dense(values, name):
        return values @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(values, name):
        standard = (values - values.mean(-1, keepdims=True)) / values.std(-1, keepdims=True)
        return standard * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    def gelu(values):
        return values * (1 + erf(values / 2**0.5)) / 2

    def heads(values, layer, part):
        return np.array(np.split(dense(values, f"{layer}.attention.self.{part}_proj"), HEADS, axis=-1))

    rows = np.array([[bucket(i - j) for j in range(len(ids))] for i in range(len(ids))])
    apart = norm(weights["deberta.encoder.rel_embeddings.weight"], "deberta.encoder")[rows]
    states = norm(weights["deberta.embeddings.word_embeddings.weight"][ids], "deberta.embeddings")
    for layer in (f"deberta.encoder.layer.{number}" for number in range(LAYERS)):
        q, k, v = (heads(states, layer, part) for part in ("query", "key", "value"))
        scores = np.einsum("hid,hjd->hij", q, k) + np.einsum("hid,hijd->hij", q, heads(apart, layer, "key"))
        scores += np.einsum("hjd,hijd->hij", k, heads(apart, layer, "query"))
        mixed = np.hstack(softmax(scores / (3 * WIDTH / HEADS) ** 0.5, axis=2) @ v)
        states = norm(states + dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        wide = gelu(dense(states, f"{layer}.intermediate.dense"))
        states = norm(states + dense(wide, f"{layer}.output.dense"), f"{layer}.output")
    return softmax(dense(gelu(dense(states[0], "pooler.dense")), "classifier"))


def test_the_converted_model_computes_what_the_weights_do(tmp_path):
    weights, model = converted(tmp_path), Entailment(tmp_path)
    for premise, claim in ("otter pups", "swim"), ("swim", "pups otter"), ("otter swim pups " * 9, "pups pups swim"):
        ids = [WORDS.index(word) for word in f"[CLS] {premise} [SEP] {claim} [SEP]".split()]
        assert model.chance(premise, claim) == pytest.approx(plain_deberta(weights, ids)[0], abs=0.03)


def test_a_pair_is_read_whole_or_not_at_all(checker_folder):
    model = Entailment(checker_folder)
    assert model.chance("otter " * 508, "pups") > 0.99
    assert model.chance("otter " * 509, "pups") is None
