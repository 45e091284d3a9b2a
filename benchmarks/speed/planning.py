"""What planning costs beside plain scores, and what the times chosen gain.

The author's latest 200 original posts stand in for drafts. Exits 1 if a row costs more than 30 scores.
"""

import csv
import io
import time
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from tests.support.clients import client_for

from benchmarks.support.in_process import FEWEST_POSTS, later_drafts, new_application
from benchmarks.support.running import new_parser, run
from benchmarks.support.timelines import longest_timeline
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.services.application import Application

ROWS, WEEK_ROWS, MOST_SCORES = 200, 14, 30


def measure(app: Application, author: str, texts: list[str]) -> int:
    client = client_for(app, admin=True)

    def plan(drafts: list[str], days: int) -> list[dict]:
        table = io.StringIO()
        csv.writer(table).writerows([["Text", "Image"], *([text, "no"] for text in drafts)])
        form = {"file": (io.BytesIO(table.getvalue().encode()), "plan.csv"), "author": author, "days": days}
        return client.post("/api/v1/plans/scores", data=form).json["rows"]

    def score(text: str, **details: object) -> float:
        return client.post("/api/v1/score", json={"text": text, "author": author} | details).json["score"]

    week = plan(texts[-WEEK_ROWS:], 7)  # which also loads the model
    start = time.process_time()
    for text in texts:
        score(f"Also: {text}")  # new to every cache, like the drafts below
    one_score, start = (time.process_time() - start) / len(texts), time.process_time()
    with patch.object(Scorer, "_predict", autospec=True, side_effect=Scorer._predict) as predict:
        rows = plan([f"Now: {text}" for text in texts], 28)
    cost = (time.process_time() - start) / len(texts) / one_score
    asked = sum(len(call.args[1]) for call in predict.call_args_list) / len(texts)
    chosen = [datetime.fromisoformat(row["created_at"]) for row in week]
    any_hour = mean(
        score(row["text"], has_media=False, created_at=(at + timedelta(hours=hours)).isoformat())
        for row, at in zip(week, chosen, strict=True)
        for hours in range(0, 24, 3)
    )
    print(f"{len(texts)} rows: {asked:.1f} predictions a row, in the time of {cost:.1f} scores (target {MOST_SCORES})")
    print(f"Most rows at one time: {max(Counter(row['created_at'] for row in rows).values())}")
    print(f"With a suggestion: {sum(bool(row['suggestion']) for row in rows)}")
    print(f"A week of {WEEK_ROWS}: mean score {mean(row['score'] for row in week):.1f}; {any_hour:.1f} at any hour")
    return max(cost, asked) > MOST_SCORES


def main() -> int:
    parser = new_parser(__doc__)
    parser.add_argument("timeline", type=Path, help="what `draftcast export` prints")
    timeline = longest_timeline(parser.parse_args().timeline, FEWEST_POSTS)
    with new_application() as app:
        later_drafts(app, timeline)
        return measure(app, timeline.author, [post.text for post in timeline.originals[-ROWS:]])


if __name__ == "__main__":
    run(main)
