"""Made-up timelines in which known things help and hurt. They show that the parts work, never how accurate they are."""

import json
import math
import random
from datetime import UTC, datetime, timedelta

STRONG = "Free tickets for the puppy parade, come along!"
WEAK = "Quarterly invoice reminder from the committee"

_SUBJECTS = "garden river library bakery harbour market museum workshop orchard station".split()
_FILLERS = "today again soon tonight nearby together early later outside finally".split()
_EFFECTS = {"free tickets": 1.0, "puppy parade": 0.9, "quarterly invoice": -0.9, "committee reminder": -0.7}


def made_up_timeline(author="x:ada", count=120, *, seed=0, start=datetime(2024, 1, 1, tzinfo=UTC), first_id=1):
    """Records in the native format, oldest first and about half a day apart."""
    chance = random.Random(seed)
    records = []
    for number in range(count):
        phrases = [phrase for phrase in _EFFECTS if chance.random() < 0.3]
        has_media = chance.random() < 0.3
        lift = sum(_EFFECTS[phrase] for phrase in phrases) + 0.4 * has_media + chance.gauss(0, 0.3)
        words = [f"the {chance.choice(_SUBJECTS)}", *phrases, *chance.sample(_FILLERS, 2)]
        chance.shuffle(words)
        created_at = start + timedelta(hours=12 * number, minutes=chance.randrange(600))
        records.append(
            {
                "author": author,
                "id": str(first_id + number),
                "text": " ".join(words).capitalize(),
                "created_at": created_at.isoformat(),
                "has_media": has_media,
                "is_reply": False,
                "reposts": round(math.exp(2.5 + lift)),
                "replies": round(math.exp(0.5 + lift)),
                "likes": round(math.exp(3.5 + lift)),
            }
        )
    return records


def quiet_timeline(author="x:quiet", count=120, **options):
    """An author whose weaker posts get no response at all, as the response model needs."""
    records = made_up_timeline(author, count, **options)
    return [record | {"reposts": record["reposts"] // 15, "replies": 0} for record in records]


def write_jsonl(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path
