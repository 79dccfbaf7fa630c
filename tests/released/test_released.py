"""Links and saved experiments of every release still open with the same data, settings and results.

Each folder here was written by `python -m tools.record_release` at that release, and is never rewritten.
"""

import json
from pathlib import Path

import numpy as np
import pytest

from tests.released.summary import opened, summary

# Tolerances are shares of the largest number in an array.
ROUNDING = 1e-6
BY_ALGORITHM = {
    # SMO stops once no pair breaks the conditions of the optimum by more than 0.001, whatever its path was.
    "SVM": 5e-3,
    # t-SNE magnifies rounding, so each processor ends in another layout of about the same cost.
    "TSNE": 0.1,
}

# By release and page: what a record without a view showed, where another view has since become the first.
FIRST_VIEWS = {"0.1.0": {"svm": "margin"}}

RECORDS = [
    pytest.param(path.parent, record, id=f"{path.parent.name}-{record['name']}")
    for path in sorted(Path(__file__).parent.glob("*/records.jsonl"))
    for record in map(json.loads, path.read_text("utf-8").splitlines())
]


def tolerance_of(settings):
    """The settings name the algorithm's class, and those of any classifiers that it wraps."""
    return next((share for name, share in BY_ALGORITHM.items() if name in str(settings)), ROUNDING)


def assert_same(found, recorded, path="", tolerance=ROUNDING):
    """What was recorded must be there still. More may have been added."""
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            if path.endswith("/options") and key == "class":  # a private name, which no link or file holds
                continue
            assert key in found, f"{path}/{key} is gone"
            allowed = tolerance_of(recorded["settings"]) if key == "result" else tolerance
            assert_same(found[key], value, f"{path}/{key}", allowed)
    elif isinstance(recorded, list) and recorded and isinstance(recorded[0], dict):
        assert len(found) == len(recorded), path
        for i, pair in enumerate(zip(found, recorded, strict=True)):
            assert_same(*pair, f"{path}/{i}", tolerance)
    elif np.size(recorded) and np.asarray(recorded).dtype.kind == "f":
        allowed = tolerance * np.abs(recorded).max() + 1e-12
        np.testing.assert_allclose(found, recorded, rtol=0, atol=allowed, err_msg=path, strict=True)
    else:
        assert found == recorded, path


@pytest.mark.parametrize(("folder", "record"), RECORDS)
def test_it_opens_with_the_same_data_settings_and_results(folder, record):
    gives = record["gives"]
    view = gives["view"] or FIRST_VIEWS.get(folder.name, {}).get(gives["page"], "")
    assert_same(summary(*opened(record["source"], folder)), gives | {"view": view})


def test_a_released_link_to_a_lesson_shows_the_panels_that_its_text_names():
    record = next(each.values[1] for each in RECORDS if each.id == "0.1.0-link-svm-lesson-support")
    assert opened(record["source"], None)[1].panels == "1,2,3"
