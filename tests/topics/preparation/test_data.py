from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from playground.data.source import uploaded
from playground.topics.preparation.overview import build_data_scene

TABLE = pd.DataFrame({"a": [1.5, 2, 4, 3, np.nan], "b": [2.5, 1, 7, 3, 1]})


def sentence(source):
    return build_data_scene(source).scene.captions[0].sentence


@pytest.mark.parametrize(
    ("labels", "census"),
    [
        (["u", "v", None, "v", "w"], "4 points: 1 in u, 2 in v, 1 with no label."),
        ([2, 10, np.nan, 10, 2], "4 points: 1 in 2, 2 in 10, 1 with no label."),
        (["u", "v", "u", "v", None], "4 points: 2 in u, 2 in v."),
    ],
)
def test_an_empty_label_leaves_the_other_labels_in_view(labels, census):
    assert sentence(uploaded("t", TABLE.assign(label=labels))).startswith(census)


def test_only_data_with_no_label_column_is_without_labels():
    source = uploaded(
        "t", pd.DataFrame({"a": np.arange(12) / 2, "b": np.arange(12) % 5 / 2, "k": [*"abcdefghijkl"]})
    )
    assert sentence(source).startswith("12 points, without labels.")
    assert "“k” has too many values" in sentence(replace(source, label="k"))
