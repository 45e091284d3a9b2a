"""Posts and linked pages as bags of entities, which Sun and Chan's Entity, Pair and Topic features all start from."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from draftcast.plugin import STOP_WORDS, Array, Draft, Family, Need, Post, link_domain
from draftcast_plugins.common.options import Positive
from draftcast_plugins.sun_chan.bursts import is_short_lived, times_of_use

Document = list[str]

DOMAIN_STOP_SHARE = 0.8  # a word on more of a domain's pages than this belongs to the site, not the article
MIN_DOMAIN_PAGES = 5  # with fewer, an article's own words would pass that share


class EntityFamily(Family):
    """A family whose columns are chosen from the author's words, hashtags, mentions and domains."""

    joins_default = False
    chooses_columns = True

    entities: Literal["all", "words"] = "all"
    min_posts: Positive = 2  # that an entity must be in
    follow_links: bool = False  # whether a link's domain is the one after its redirects
    drop_hot_words: bool = False  # whether short-lived entities are passed over

    def needs(self) -> frozenset[Need]:
        return frozenset(["pages"] if self.follow_links or self.reads_pages() else [])

    def reads_pages(self) -> bool:
        return False

    def documents(self, drafts: Sequence[Draft]) -> list[Document]:
        documents = [[word for word in draft.words if word not in STOP_WORDS] for draft in drafts]
        if self.entities == "all":
            pages = self.context.pages(_links(drafts)) if self.follow_links else {}
            for document, draft in zip(documents, drafts, strict=True):
                domains = (link_domain(pages[link].url if link in pages else link) for link in draft.links)
                document += [*draft.hashtags, *draft.mentions, *filter(None, domains)]
        return documents

    def training_documents(self, posts: Sequence[Post]) -> list[Document]:
        documents = self.documents([post.draft for post in posts])
        if not self.drop_hot_words:
            return documents
        times = [post.created_at.timestamp() for post in posts]
        hot = {entity for entity, uses in times_of_use(times, documents).items() if is_short_lived(uses, times)}
        return [[entity for entity in document if entity not in hot] for document in documents]

    def page_documents(self, posts: Sequence[Post]) -> list[Document]:
        """The words of each linked article, without its domain's stop words."""
        articles = {page.url: page.text for page in self.context.pages(_links([post.draft for post in posts])).values()}
        by_domain = defaultdict(list)
        for url, text in sorted(articles.items()):
            if words := [word for word in Draft(text).words if word not in STOP_WORDS]:
                by_domain[link_domain(url)].append(words)
        documents = []
        for pages in by_domain.values():
            stop_words = domain_stop_words(pages)
            documents += [[word for word in page if word not in stop_words] for page in pages]
        return documents

    def vocabulary(self, documents: Sequence[Document]) -> list[str]:
        """The entities in enough documents, in alphabetical order."""
        return sorted(entity for entity, count in _frequencies(documents).items() if count >= self.min_posts)


def domain_stop_words(pages: Sequence[Document]) -> set[str]:
    if len(pages) < MIN_DOMAIN_PAGES:
        return set()
    return {word for word, count in _frequencies(pages).items() if count > DOMAIN_STOP_SHARE * len(pages)}


def incidence(documents: Sequence[Document], vocabulary: Sequence[str], most: int | None = None) -> Any:
    """A sparse table with a 1 where a document has an entity, among its first `most`."""
    from scipy import sparse

    places = {entity: place for place, entity in enumerate(vocabulary)}
    rows = [[places[entity] for entity in dict.fromkeys(each) if entity in places][:most] for each in documents]
    columns, starts = np.array([place for row in rows for place in row], int), np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(columns)), columns, starts), shape=(len(rows), len(vocabulary)))


def repost_counts(posts: Sequence[Post]) -> Array:
    return np.array([post.reposts or 0 for post in posts], dtype=float)


def spoken(entity: str) -> str:
    return f"a link to {entity}" if "." in entity and not entity.startswith("@") else f"“{entity}”"


def _links(drafts: Sequence[Draft]) -> list[str]:
    return list(dict.fromkeys(link for draft in drafts for link in draft.links))


def _frequencies(documents: Sequence[Document]) -> Counter[str]:
    return Counter(entity for document in documents for entity in set(document))
