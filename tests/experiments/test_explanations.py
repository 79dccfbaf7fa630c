import re

import pytest

from playground.experiments import catalog
from playground.wording import sentences

MAX_INTRODUCTION = 230  # characters: two lines on a laptop
SECTIONS = ["The idea", "A small example", "The formulas", "When to use it, and when it fails"]


@pytest.mark.parametrize("slug", list(catalog.entries()))
def test_a_page_has_two_opening_sentences_keywords_and_the_four_sections(slug):
    page = catalog.entries()[slug]
    assert len(sentences(page.introduction)) == 2 and len(page.introduction) <= MAX_INTRODUCTION
    assert page.keywords
    assert re.findall(r"^### (.*)", page.explanation, re.MULTILINE) == SECTIONS
