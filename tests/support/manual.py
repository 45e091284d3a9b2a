"""The pages under docs/, as tests read them."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def code_blocks(name):
    """Each block's language and text, in order."""
    return re.findall(r"^```(\w+)\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def code_words(text):
    """Every name that the text sets in backticks."""
    spans = re.findall(r"`+([^`]+)`+", text)
    return {word for span in spans for word in re.findall(r"[\w-]+", span)}
