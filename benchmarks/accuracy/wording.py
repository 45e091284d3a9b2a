"""How often the general score picks the more reposted of two wordings of one link."""

from datetime import UTC, datetime
from pathlib import Path

from benchmarks.accuracy.measures import scores_of, share_ahead
from benchmarks.support.product import new_product
from benchmarks.support.running import new_parser, print_figures, run
from benchmarks.support.timelines import read_pairs
from draftcast.posts import Draft

ONE_TIME = datetime(2026, 6, 3, 15, tzinfo=UTC)


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("pairs", type=Path, help="JSON Lines with the wordings `a` and `b`, and the `winner`")
    pairs = read_pairs(parser.parse_args().pairs)
    with new_product() as product:
        scores = scores_of(product.score([Draft(text, created_at=ONE_TIME) for pair in pairs for text in pair]))
    print_figures({"accuracy": share_ahead(scores[0::2] - scores[1::2]), "pairs": len(pairs)})


if __name__ == "__main__":
    run(main)
