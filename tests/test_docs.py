import doctest
import re

import pytest

from playground.experiments import catalog
from playground.ui.sharing import files
from tests.driving import ROOT


def test_the_python_examples():
    failed, attempted = doctest.testfile(
        str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert attempted and not failed


def test_the_example_experiment_opens():
    example = re.search(r"```json(.*?)```", (ROOT / "docs" / "formats.md").read_text("utf-8"), re.DOTALL)[1]
    assert files.load(example.encode())[1].title == "Two pairs"


@pytest.mark.parametrize("slug", list(catalog.entries()))
def test_every_page_has_a_thumbnail(slug):
    assert catalog.entries()[slug].thumbnail.exists(), f"Run: make pictures OPTIONS={slug}"
