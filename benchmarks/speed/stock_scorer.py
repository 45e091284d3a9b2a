"""The scorer that a Python developer would assemble from stock parts. It runs in an environment of its own.

python stock_scorer.py HISTORY.jsonl    trains, and writes weights.npy to the current folder
gunicorn stock_scorer:app               serves that file
"""

import json
import sys
from pathlib import Path

import numpy as np
from flask import Flask, request
from sentence_transformers import SentenceTransformer
from sklearn.linear_model import Ridge

encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")

if __name__ == "__main__":
    posts = list(map(json.loads, Path(sys.argv[1]).read_bytes().splitlines()))
    counts = [post.get("reposts", post.get("likes", 0)) for post in posts]
    model = Ridge().fit(encoder.encode([post["text"] for post in posts]), np.log1p(counts))
    np.save("weights.npy", np.append(model.coef_, model.intercept_))
else:
    app = Flask(__name__)
    weights = np.load("weights.npy")

    @app.get("/healthz")
    def health() -> dict[str, float]:
        return {}

    @app.post("/api/v1/score")
    def score() -> dict[str, float]:
        return {"score": float(encoder.encode(request.json["text"]) @ weights[:-1] + weights[-1])}
