"""What planning costs, and what the times chosen gain: python benchmarks/planning.py AUTHOR FILE.jsonl

AUTHOR is a trained account in DRAFTCAST_HOME. The file's latest original posts stand in for drafts.
"""

import csv
import io
import json
import sys
import time
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from draftcast.modelling.scoring.scorer import Scorer
from draftcast.services.application import Application
from draftcast.services.people.access import OWNER
from draftcast.services.people.tokens import create_token, revoke_token, visible_tokens
from draftcast.web.app import create_app

ROWS, WEEK_ROWS, MOST_SCORES = 200, 14, 30


def main(author: str, path: str) -> int:
    posts = map(json.loads, Path(path).read_text(encoding="utf-8").splitlines())
    texts = [post["text"] for post in posts if not (post.get("is_reply") or post.get("is_repost"))]
    app = Application()
    secret = create_token(app, "Benchmark", admin=True)
    client = create_app(app).test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {secret}"

    def plan(drafts: list[str], days: int) -> list[dict]:
        table = io.StringIO()
        csv.writer(table).writerows([["Text", "Image"], *([text, "no"] for text in drafts)])
        form = {"file": (io.BytesIO(table.getvalue().encode()), "plan.csv"), "author": author, "days": days}
        return client.post("/api/v1/plans/scores", data=form).json["rows"]

    def score(text: str, **details: object) -> float:
        return client.post("/api/v1/score", json={"text": text, "author": author} | details).json["score"]

    try:
        week = plan(texts[-WEEK_ROWS:], 7)  # which also loads the model
        start = time.process_time()
        for text in texts[-ROWS:]:
            score(f"Also: {text}")  # new to every cache, like the drafts below
        one_score, start = (time.process_time() - start) / ROWS, time.process_time()
        with patch.object(Scorer, "_predict", autospec=True, side_effect=Scorer._predict) as predict:
            rows = plan([f"Now: {text}" for text in texts[-ROWS:]], 28)
        cost = (time.process_time() - start) / ROWS / one_score
        asked = sum(len(call.args[1]) for call in predict.call_args_list) / ROWS
        chosen = [datetime.fromisoformat(row["created_at"]) for row in week]
        any_hour = mean(
            score(row["text"], has_media=False, created_at=(at + timedelta(hours=hours)).isoformat())
            for row, at in zip(week, chosen, strict=True)
            for hours in range(0, 24, 3)
        )
    finally:
        revoke_token(app, OWNER, max(token.id for token in visible_tokens(app, OWNER) if token.label == "Benchmark"))
    print(f"{ROWS} rows: {asked:.1f} predictions a row, in the time of {cost:.1f} scores (target {MOST_SCORES})")
    print(f"Most rows at one time: {max(Counter(row['created_at'] for row in rows).values())}")
    print(f"With a suggestion: {sum(bool(row['suggestion']) for row in rows)}")
    print(f"A week of {WEEK_ROWS}: mean score {mean(row['score'] for row in week):.1f}; {any_hour:.1f} at any hour")
    return max(cost, asked) > MOST_SCORES


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
