"""Finds the pages that a student means by a few words."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache

from playground.experiments import catalog
from playground.experiments.catalog import PageInfo

# Both the query and the pages are rewritten, so it does no harm where a rule changes some other word.
_SPELLINGS = {r"ou(?=r|$)": "o", r"(?<=[iy])z": "s", r"(?<=[nme])tre(?=s?$)": "ter", r"ell(?=ed|ing)": "el"}
_FILLER = {"a", "an", "and", "the", "of", "in", "for", "to", "is", "what", "how"}
MIN_SIMILARITY = 0.8  # of a misspelt word to the right one
MIN_PREFIX = 3  # a shorter word must match whole, or "k" would find "kernel"


def search(query: str) -> list[PageInfo]:
    """The pages that have all the words, the best first. A wider search follows one that finds nothing."""
    words = _words(query)
    if not words:
        return []
    return _in_headers(words) or _in_explanations(words) or _in_headers([_corrected(word) for word in words])


def _in_headers(words: list[str]) -> list[PageInfo]:
    """A phrase in the title comes first, then one in the keywords or summary, then scattered words."""

    def misses(page: PageInfo) -> list[bool]:
        return [not any(_count_phrase(words, _words_of(text)) for text in texts) for texts in _header(page)]

    pages = catalog.learning_order()
    return sorted((p for p in pages if not all(misses(p)) or _has_all(words, _header_words(p))), key=misses)


def _in_explanations(words: list[str]) -> list[PageInfo]:
    found = [page for page in catalog.learning_order() if _has_all(words, _words_of(page.explanation))]
    return sorted(found, key=lambda page: -_count_phrase(words, _words_of(page.explanation)))


def _corrected(word: str) -> str:
    known = {known for page in catalog.learning_order() for known in _header_words(page)}
    return next(iter(get_close_matches(word, known, n=1, cutoff=MIN_SIMILARITY)), word)


def _header(page: PageInfo) -> list[Sequence[str]]:
    return [[page.title, page.slug], page.keywords, [page.summary, page.introduction, page.group]]


def _header_words(page: PageInfo) -> list[str]:
    return [word for texts in _header(page) for text in texts for word in _words_of(text)]


def _has_all(words: list[str], text: list[str]) -> bool:
    return all(_count_phrase([word], text) for word in words)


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
