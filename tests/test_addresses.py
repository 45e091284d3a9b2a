from datetime import UTC, datetime

import pytest

from draftcast.addresses import address_of, composer_address
from draftcast.history.handles import parse_author
from draftcast.posts import Post


@pytest.mark.parametrize(
    ("author", "post_id", "year", "address"),
    [
        ("x:ada", "1764433000000000000", 2024, "https://x.com/ada/status/1764433000000000000"),
        ("x:ada", "20", 2006, "https://x.com/ada/status/20"),
        ("x:ada", "20", 2024, None),
        ("x:ada", None, 2024, None),
        ("bluesky:ada.example", "3kmtq2abcde2f", 2024, "https://bsky.app/profile/ada.example/post/3kmtq2abcde2f"),
        ("bluesky:ada.example", "../../settings", 2024, None),
        ("mastodon:ada@social.example", "112034000000000000", 2024, "https://social.example/@ada/112034000000000000"),
    ],
)
def test_only_the_network_s_own_id_gives_a_link(author, post_id, year, address):
    assert address_of(Post("", parse_author(author), datetime(year, 3, 1, tzinfo=UTC), id=post_id)) == address


def test_a_draft_stays_text_in_the_composer_s_address():
    address = composer_address(parse_author("mastodon:ada@social.example"), "a&b #c\n")
    assert address == "https://social.example/share?text=a%26b%20%23c%0A"
