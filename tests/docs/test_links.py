"""Every relative link in the manual leads somewhere, and every page can be reached from the README."""

import re

from tests.support.manual import DOCS

README = DOCS.parent / "README.md"
PAGES = {README, DOCS.parent / "CHANGELOG.md", *DOCS.glob("*.md")}


def prose(path):
    return re.sub(r"^```.*?^```", "", path.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def links(path):
    """The file and the anchor of each relative link or picture."""
    for address in re.findall(r'(?:\]\(|src=")(?!\w+:)([^)"]+)', prose(path)):
        file, _, anchor = address.partition("#")
        yield (path.parent / file).resolve() if file else path, anchor


def anchors(path):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_and_anchor_resolves():
    broken = [
        f"{page.name} -> {target.name}#{anchor}"
        for page in sorted(PAGES)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_is_reached_from_the_readme():
    reached, waiting = set(), {README}
    while waiting:
        reached |= waiting
        waiting = {target for page in waiting for target, _ in links(page)} & PAGES - reached
    assert reached == PAGES
