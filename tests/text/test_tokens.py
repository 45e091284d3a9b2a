import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.support.samples import SAMPLES, needs_samples

from draftcast.text import link_domain, tokenise

# Mastodon's @name@host is a mention here, though not on X.
LEFT = {"Extract lone metion but not @user@user (too close to an email)"}
SECTIONS = {"mentions": ("mention", "screen_name"), "hashtags": ("hashtag", "hashtag"), "urls": ("link", "url")}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        *((text, "mention") for text in ("@ada_l", "@ada.bsky.social", "@example.com", "@ada.l@social.example")),
        *((text, "link") for text in ("nasa.gov", "https://a.example/b_(c)?d=e", "pic.twitter.com/a1", "t.co/abc")),
        *((text, "emoji") for text in ("❤️", "👩🏽‍🔬", "🇫🇷", "#️⃣", "1️⃣")),
        *((text, "hashtag") for text in ("#peas2", "#日本語")),
        *((text, "word") for text in ("it’s", "3rd", "naïve", "हिन्दी")),
        *((text, "number") for text in ("1,200", "9:30")),
    ],
)
def test_one_token(text, kind):
    assert [(token.kind, token.text) for token in tokenise(f"({text}).")][1:-2] == [(kind, text)]


@pytest.mark.parametrize("text", ["ada@mail.example.com", "notes.txt", "e.g.", "fin.Así", "#1", "&#39;"])
def test_what_is_no_link_mention_or_hashtag(text):
    assert {token.kind for token in tokenise(text)} <= {"word", "number", "punctuation"}


def test_a_sentence_that_follows_a_mention_is_not_part_of_it():
    assert [token.text for token in tokenise("@ada.So true")] == ["@ada", ".", "So", "true"]


def test_a_links_domain_says_nothing_for_a_shortener():
    links = ("https://WWW.Nasa.gov:443/a", "nasa.gov?a=b@c", "https://me@nasa.gov", "http://bit.ly/a")
    assert list(map(link_domain, links)) == ["nasa.gov"] * 3 + [None]


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("今日は新しいカメラ、iPhoneも3台 #写真好き", "今日 は 新しい カメラ 、 iPhone も 3 台 #写真好き"),
        ("🌱我今天在北京学习", "🌱 我 今天 在 北京 学习"),
        ("วันนี้อากาศดี", "วัน นี้ อากาศ ดี"),
        ("오늘은 날씨가 좋다", "오늘은 날씨가 좋다"),
    ],
)
def test_scripts_without_spaces_are_split_into_words(text, pieces):
    tokens = tokenise(text)
    assert [text[token.start : token.end] for token in tokens] == pieces.split()
    assert all((token.kind == "number") == token.text.isdigit() for token in tokens)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from(["http://", ".com", ".", "@", "#", "/", " ", "a", "1", "(", *"🌱𠮷のดี"]) | st.text(max_size=2)
    )
)
def test_tokens_are_in_order_and_lose_no_letter(pieces):
    text, end = "".join(pieces), 0
    for token in tokenise(text):
        assert end <= token.start < token.end
        assert token.text == text[token.start : token.end]
        assert not any(map(str.isalnum, text[end : token.start]))
        end = token.end


@needs_samples
def test_twitter_texts_extraction_cases():
    sections = yaml.safe_load((SAMPLES / "twitter_text/extract.yml").read_bytes())["tests"]
    failed, checked = set(), 0
    for name, cases in sections.items():
        kind, key = SECTIONS.get(name.removeprefix("tco_").partition("_")[0], (None, None))
        for case in cases if kind else ():
            found = [token.text[kind != "link" :] for token in tokenise(case["text"]) if token.kind == kind]
            checked += 1
            if found != [each if isinstance(each, str) else each[key] for each in case["expected"]]:
                failed.add(case["description"])
    assert (failed, checked) == (LEFT, 215)
