"""Finds the pages that a student means by a few words."""

import re
import unicodedata
from functools import cache

from playground.experiments import catalog
from playground.experiments.catalog import PageInfo

# Both the query and the pages are rewritten, so it does no harm where a rule changes some other word.
_SPELLINGS = {"our": "or", r"(?<=[iy])z": "s", r"(?<=[nme])tre(?=s?$)": "ter", r"ell(?=ed|ing)": "el"}
_FILLER = {"a", "an", "and", "the", "of", "in", "for", "to", "is", "what", "how"}
MIN_PREFIX = 3  # a shorter word must match whole, or "k" would find "kernel"


def search(query: str) -> list[PageInfo]:
    """The pages that have all the words, the best first. The explanations count only if nothing else does."""
    words = _words(query)
    if not words:
        return []
    pages = catalog.learning_order()
    ranks = {page.slug: rank for page in pages if (rank := _rank(page, words)) is not None}
    if ranks:
        return sorted((page for page in pages if page.slug in ranks), key=lambda page: ranks[page.slug])
    mentions = {page.slug: _count_phrase(words, _words_of(page.explanation)) for page in pages}
    found = [page for page in pages if all(_count_phrase([w], _words_of(page.explanation)) for w in words)]
    return sorted(found, key=lambda page: -mentions[page.slug])


def _rank(page: PageInfo, words: list[str]) -> int | None:
    """The lowest is for a phrase in the title, and the highest for words scattered over the header."""
    fields = [[page.title, page.slug], page.keywords, [page.summary, page.introduction, page.group]]
    for rank, texts in enumerate(fields):
        if any(_count_phrase(words, _words_of(text)) for text in texts):
            return rank
    header = [word for texts in fields for text in texts for word in _words_of(text)]
    return len(fields) if all(_count_phrase([word], header) for word in words) else None


def _count_phrase(phrase: list[str], text: list[str]) -> int:
    """Spaces do not matter, so "kmeans" finds "k-means". The last word may be unfinished."""
    wanted = "".join(phrase)
    if len(wanted) < MIN_PREFIX:
        return text.count(wanted)
    starts = (i for i, word in enumerate(text) if word[0] == wanted[0])
    return sum("".join(text[i : i + len(wanted)]).startswith(wanted) for i in starts)


def _words(text: str) -> list[str]:
    """Without case, accents, plural endings or the differences between British and US spelling."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    words = [word for word in re.findall(r"[^\W_]+", plain) if word not in _FILLER]
    for spelling, common in _SPELLINGS.items():
        words = [re.sub(spelling, common, word) for word in words]
    return [re.sub(r"(?<=\w\w[^s])s$", "", word) for word in words]


_words_of = cache(_words)  # only for the pages' own text, since visitors' queries have no limit
