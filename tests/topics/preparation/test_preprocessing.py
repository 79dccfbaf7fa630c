import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from playground.data.cleaning.choices import MISSING_VALUE_STRATEGIES, CleaningChoices
from playground.data.cleaning.messy import messy_source
from playground.data.cleaning.pipeline import STAGES, clean
from playground.data.source import generated, real, uploaded
from playground.experiments.cleaning_settings import opening_choices
from playground.scene.encoding import encode
from playground.topics.preparation.preprocessing import TOPIC
from playground.topics.preparation.preprocessing.views import VIEWS, cleaning_scene, column_pair

AWKWARD = {
    "messy": messy_source(),
    "penguins": real("penguins"),
    "unlabelled": generated("line"),
    "one row": uploaded("t", pd.DataFrame({"a": [1.0], "b": [2.0]})),
    "text": uploaded("t", pd.DataFrame({"a": list("xyxy"), "b": ["p", None, "q", "q"], "c": list("mmnn")})),
    "constant, empty": uploaded("t", pd.DataFrame({"a": [5, 5, 5], "b": [1, None, 3], "c": np.nan})),
}


def plotted(source, choices):
    cleaning = clean(source.frame, source.label, choices)
    return cleaning, column_pair(cleaning, source.x, source.y)


@pytest.mark.parametrize("name", list(TOPIC.lessons))
def test_each_lesson_shows_its_point(name):
    finding = TOPIC.lessons[name].explain([])
    assert finding.holds, finding.text


@pytest.mark.parametrize("gaps", MISSING_VALUE_STRATEGIES)
@pytest.mark.parametrize("name", AWKWARD)
def test_any_table_gives_a_scene_in_every_view(name, gaps):
    cleaning, plot = plotted(AWKWARD[name], CleaningChoices(gaps=gaps, flag_gaps=True))
    for view in VIEWS:
        scene = cleaning_scene(cleaning, plot, view)
        assert encode(scene) and len(scene.captions) == len(STAGES)
        assert not re.search(r"\b(nan|inf|undefined)\b", str(scene.captions))


def test_the_scaled_axes_give_the_scaled_values():
    source = messy_source()
    cleaning, plot = plotted(source, replace(opening_choices(source), scaling="min-max"))
    scatter = cleaning_scene(cleaning, plot, "table").panels[1]
    axis, result = scatter.relabel.values[-1]["y"], cleaning.tables["scaling"]
    drawn = scatter.layers[-1].y.values[-1][result.index]
    np.testing.assert_allclose(axis.offset + axis.scale * drawn, result["income"], atol=1e-12)


def test_the_table_shows_corrections_and_dropped_rows():
    source = messy_source()
    rows = cleaning_scene(*plotted(source, opening_choices(source)), "table").panels[0].rows.values
    assert any("NY → New York" in row for row in rows[STAGES.index("spellings")])
    assert any("dropped" in row[0] for row in rows[STAGES.index("duplicates")])


def test_the_axes_follow_the_corrected_values():
    source = uploaded("t", pd.DataFrame({"age": [20, 31, 42, 53, 64.5], "cm": [160, -999, 170, 175, 190]}))
    assert plotted(source, CleaningChoices())[1].axes[1].low < -999
    cleaning, plot = plotted(source, CleaningChoices(fixes=frozenset({("cm", -999, None)})))
    assert 150 < plot.axes[1].low < 160
    scatter = cleaning_scene(cleaning, plot, "table").panels[1]
    *_, points, label = scatter.layers
    assert scatter.y.low < points.y.values[0][1] < 160
    assert [text for (text,) in label.text.values[:3]] == ["−999, off the axis"] * 2 + [""]
