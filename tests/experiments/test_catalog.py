"""The gallery's order, and the search."""

from dataclasses import replace

import pytest

from playground.experiments import catalog
from playground.experiments.course import COURSE
from playground.experiments.search import search


def found(query):
    return [page.slug for page in search(query)]


def test_the_gallery_begins_with_the_course_and_goes_from_easy_to_hard():
    pages = catalog.learning_order()
    slugs, levels = [page.slug for page in pages], [page.level for page in pages]
    assert sorted(slugs) == sorted(catalog.entries())
    assert slugs[: len(COURSE)] == list(COURSE)
    assert levels == sorted(levels), "A page builds on one of a higher level."
    for position, page in enumerate(pages):
        assert set(page.builds_on) <= set(slugs[:position])


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("linear regression", "gradient-descent"),
        ("confusion matrix", "evaluation"),
        ("elbow", "k-means"),
        ("  What is K-Means? ", "k-means"),
        ("kmeans", "k-means"),
        ("cross validation", "cross-validation"),
        ("nearest neighbor", "knn"),
        ("neighbou", "knn"),
        ("regularization", "regularization"),
        ("optimization", "optimizers"),
        ("random forests", "bagging"),
        ("naïve Bayes", "bayes"),
        ("matrix confusion", "evaluation"),
        ("logistc regresion", "logistic-regression"),
    ],
)
def test_a_search_puts_the_right_page_first(query, best):
    assert found(query)[0] == best


def test_every_title_and_keyword_finds_its_page():
    for slug, page in catalog.entries().items():
        assert found(page.title)[0] == slug
        assert [keyword for keyword in page.keywords if slug not in found(keyword)] == []


def test_the_explanations_are_searched_if_no_header_matches(monkeypatch):
    first, second = catalog.learning_order()[:2]
    pages = [
        replace(first, explanation="A zebra."),
        replace(second, explanation="Zebras, zebras and okapis."),
    ]
    monkeypatch.setattr(catalog, "learning_order", lambda: pages)
    assert found("zebra") == [second.slug, first.slug]
    pages[0] = replace(first, keywords=["okapi"])
    assert found("okapi") == [first.slug]


@pytest.mark.parametrize("query", ["", "the", "(*[\\", "qqqzzz", "elbow qqqzzz", "数据"])
def test_a_search_may_find_nothing(query):
    assert found(query) == []
