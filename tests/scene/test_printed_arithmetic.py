"""Every page's worked lines, evaluated from their printed text."""

from dataclasses import replace

import numpy as np
import pytest

from playground.data.cleaning.messy import messy_source
from playground.data.cleaning.pipeline import clean
from playground.data.source import example
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.cleaning_settings import opening_choices
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.scene.panels import Scene, TablePanel
from playground.settings import Choice, Flag, Model, declared
from playground.topics.preparation.preprocessing.captions import captions
from tests.experiments.common import LESSONS, METHODS, VIEWS, extremes, opening_scene, texts_in
from tests.experiments.expectations import expected
from tests.scene.arithmetic import calculates, claims

_classes = np.arange(36) % 2
_cloud = np.random.default_rng(0).normal(size=(36, 2)) + np.outer(_classes, [1.5, 1])
YEARS = example("Years", _cloud * [6, 3] + [2005, 40], _classes)
UNITS = {
    "years": YEARS,
    "standardised years": replace(YEARS, standardize=True),
    "tiny": example("Tiny", _cloud * 1e-8, _classes),
    "huge": example("Huge", _cloud * 1e9, _classes),
}


def evaluated(scene):
    """Asserts that each line adds up, and counts those that hold a calculation."""
    tables = [panel.rows for panel in scene.panels if isinstance(panel, TablePanel)]
    lines = {line for caption in scene.captions for line in caption.worked.split("\n")}
    total, wrong, unread = 0, [], []
    for line in lines | {cell for cell in texts_in(tables) if " = " in cell}:
        found = dict(claims(line))
        wrong += [claim for claim, holds in found.items() if not holds]
        total += bool(found)
        if calculates(line) and "…" not in line and not any(map(calculates, found)):
            unread.append(line)
    assert not wrong, wrong[:3]
    assert not unread, unread[:3]
    return total


@pytest.mark.parametrize(
    ("line", "holds"),
    [
        ("−1.4 − (−1.4) = 0.08", False),
        ("−1.36 − (−1.44) = 0.08", True),
        ("1.26×10⁻⁸² = 1.59×10⁻¹⁶", False),
        ("(1.26×10⁻⁸)² = 1.59×10⁻¹⁶", True),
        ("θ_{0} = 50.2 − 0.512 × 2,004 = −977", False),
        ("3 / 2×10⁻⁸ = 1.5×10⁸", False),
        ("−3² = 9", False),
        ("(1, 2\u202f000) + 2 × (0.25, 3) = (1.5, 2\u202f007)", False),
        ("μ ← (3, 9) / 3 = (1, 3) (standardised)", True),
        ("1 / 3 = 33.4%", False),
        ("0.333 − 0.3329 = 0", False),
        ("0.4 + 0.14 = 0.5", False),
        ("point (1, 2): argmin(3, 1, 2) = 3", False),
    ],
)
def test_the_reader_tells_right_lines_from_wrong(line, holds):
    assert [verdict for _, verdict in claims(line)] == [holds]


@pytest.mark.parametrize(("slug", "case"), VIEWS)
def test_each_view_adds_up_in_any_units(slug, case, subtests):
    (method, view), topic = case, catalog.load(slug)
    stating = not evaluated(opening_scene(slug, method, view).scene)
    if expected(slug, method).listed:
        assert stating == (view in expected(slug, method).views_without_arithmetic)
    for name, source in () if stating or topic.methods[method].make_problem else UNITS.items():
        with subtests.test(name):
            built = build_scene(topic, Experiment(Setup(source, method), view))
            assert evaluated(built.scene) or built.error or name != "standardised years"


@pytest.mark.parametrize(("slug", "lesson"), LESSONS)
def test_each_lesson_adds_up(slug, lesson):
    topic = catalog.load(slug)
    lesson = topic.lessons[lesson]
    for setup in filter(None, [lesson.setup, lesson.against]):
        evaluated(build_scene(topic, Experiment(setup, lesson.view)).scene)


def has_arithmetic(slug):
    methods = catalog.load(slug).methods
    return any({*methods[name].views} - {*expected(slug, name).views_without_arithmetic} for name in methods)


@pytest.mark.parametrize(
    ("slug", "method"), [case for case in METHODS if case.values[1] and has_arithmetic(case.values[0])]
)
def test_each_choice_adds_up(slug, method, subtests):
    """Choices such as the metric or the optimiser change the formula."""
    topic = catalog.load(slug)
    source, own = UNITS["standardised years"], declared(type(topic.methods[method].algorithm))
    for name, setting, value, _ in Plan.of(topic, Setup(source, method)).controls():
        wrapped = "." in name or isinstance(own.get(name), Model)  # those have pages of their own
        for other in (
            set(extremes(setting)) - {value} if isinstance(setting, Choice | Flag) and not wrapped else ()
        ):
            with subtests.test(f"{name}={other}"):
                evaluated(build_scene(topic, Experiment(Setup(source, method, {name: other}))).scene)


@pytest.mark.parametrize("scaling", ["z-score", "min-max"])
@pytest.mark.parametrize("name", ["messy", *UNITS])
def test_preprocessing_adds_up(name, scaling):
    source = UNITS.get(name) or messy_source()
    table = source.frame.copy()
    table.loc[3, source.x] = np.nan
    choices = replace(opening_choices(source), scaling=scaling)
    said = captions(clean(table, source.label, choices), source.x)
    assert evaluated(Scene([], said)) == 2
