"""What must hold for every topic, present and future."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from playground.data.source import example, generated, real
from playground.experiments import catalog
from playground.experiments.building import build_scene, sweepable
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.settings import Number
from tests.driving import ROOT
from tests.experiments.common import LESSONS, METHODS, SLUGS, VIEWS, assert_sound, extremes
from tests.experiments.refusals import assert_refused_only_with, refusal_of_data, refusal_of_settings

_rng = np.random.default_rng(0)
_cloud, _halves = _rng.normal(size=(30, 2)), np.arange(30) % 2
AWKWARD = {
    "no points": example("Empty", np.empty((0, 2)), []),
    "one point": example("One", [[1, 2]], [0]),
    "two points": example("Two", [[1, 2], [3, 1]], [0, 1]),
    "duplicates": example("Same", [[1, 2]] * 12, _halves[:12]),
    "one class": example("One class", _cloud, [0] * 30),
    "no labels": example("No labels", _cloud),
    "a constant column": example("Flat", _cloud * [1, 0] + [0, 0.1], _halves),
    "huge": example("Huge", _cloud * 1e12, _halves),
    "tiny": example("Tiny", _cloud * 1e-12, _halves),
    "far away": example("Far", _cloud + 1e8, _halves),
    "ten classes": generated("blobs", classes=10, n=60),
}


@pytest.mark.parametrize("slug", list(catalog.entries()))
def test_every_entry_has_a_page_script(slug):
    assert (ROOT / "pages" / f"{slug}.py").exists()


@pytest.mark.parametrize(("slug", "case"), VIEWS)
def test_each_view_opens_on_a_sound_scene(slug, case):
    method, view = case
    built = build_scene(catalog.load(slug), Experiment(Setup(method=method), view))
    assert not built.error
    assert len(assert_sound(built.scene)) < (1_500_000 if slug == "pca-images" else 370_000)
    assert all(caption.sentence for caption in built.scene.captions)


@pytest.mark.parametrize(("slug", "case"), VIEWS)
def test_real_data_gives_a_picture(slug, case):
    method, view = case
    built = build_scene(catalog.load(slug), Experiment(Setup(real("penguins"), method), view))
    assert not built.error
    assert_sound(built.scene)


@pytest.mark.parametrize(("slug", "case"), VIEWS)
def test_awkward_data_gives_a_picture_or_the_expected_message(slug, case, subtests):
    method, view = case
    topic = catalog.load(slug)
    settings = {"perplexity": 5} if method == "tsne" else {}  # its default needs more than 30 points
    for name, source in list(AWKWARD.items())[: 1 if topic.methods[method].own_problem else None]:
        with subtests.test(name):
            built = build_scene(topic, Experiment(Setup(source, method, settings), view))
            assert_refused_only_with(refusal_of_data(name, slug, method, view, topic.methods[method]), built)
            assert_sound(built.scene)


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_each_control_at_its_extremes_gives_a_picture_or_the_expected_message(slug, method, subtests):
    topic = catalog.load(slug)
    seen, waiting = set(), [{}]
    while waiting:  # a choice may reveal further controls
        settings = waiting.pop(0)
        for name, setting, value, _ in Plan.of(topic, Setup(None, method, settings)).controls():
            if name in seen or "." in name:
                continue
            seen.add(name)
            for extreme in (extreme for extreme in extremes(setting) if extreme != value):
                changed = {**settings, name: extreme}
                waiting.append(changed)
                with subtests.test(str(changed)):
                    built = build_scene(topic, Experiment(Setup(None, method, changed)))
                    assert_refused_only_with(refusal_of_settings(changed), built)
                    assert_sound(built.scene)


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_the_numbers_make_a_table(slug, method):
    plan = Plan.of(catalog.load(slug), Setup(method=method))
    assert not pd.DataFrame(dict(plan.method.numbers(plan.fit()))).empty


@pytest.mark.parametrize(("slug", "name"), LESSONS)
def test_each_lesson_shows_what_it_claims(slug, name):
    topic = catalog.load(slug)
    lesson, experiment = topic.lessons[name], Experiment.of_lesson(topic, name)
    for setup in filter(None, [lesson.setup, lesson.against]):
        plan = Plan.of(topic, setup)
        assert setup.method in ("", plan.method_name)
        assert setup.settings.keys() <= plan.values().keys()
        for control in plan.controls():
            if control.name in setup.settings:
                assert control.value == control.setting.offered(control.name, setup.settings[control.name])
    assert lesson.view in ("", *Plan.of(topic, lesson.setup).method.views)
    built = build_scene(topic, experiment)
    assert not built.error
    assert_sound(built.scene)
    assert (len(built.fits) > 1) == bool(lesson.sweep or lesson.against)
    finding = lesson.explain(built.fits)
    assert finding.holds, finding.text
    assert len(finding.text) <= 330, "longer than its card"


def test_a_note_that_holds_for_one_side_of_a_comparison_says_which():
    a, b = (Setup(generated("blobs", standardize=scaled)) for scaled in (False, True))
    (note,) = build_scene(catalog.load("k-means"), Experiment(b, pinned=a)).problem.notes
    assert note.startswith("Run B: Features are standardised")


def test_a_slider_of_components_stops_at_the_number_of_features():
    topic, three = catalog.load("pca"), {"n_components": 3}
    flat, wide = (Plan.of(topic, Setup(source, settings=three)) for source in (None, real("penguins")))
    assert [max(plan.controls()[0].setting.stops) for plan in (flat, wide)] == [2, 4]
    assert [plan.fit().run.algorithm.n_components for plan in (flat, wide)] == [2, 3]


@pytest.mark.parametrize("slug", SLUGS)
def test_every_topic_has_lessons(slug):
    assert len(catalog.load(slug).lessons) >= 2


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_a_comparison_names_the_setting_that_differs(slug, method):
    topic = catalog.load(slug)
    a = Setup(method=method)
    name, setting, value, _ = next(c for c in Plan.of(topic, a).controls() if extremes(c.setting))
    stops = (
        sorted(setting.stops, key=lambda stop: abs(stop - value))
        if isinstance(value, int | float) and isinstance(setting, Number)
        else extremes(setting)
    )
    b = replace(a, settings={name: next(stop for stop in stops if stop != value)})
    built = build_scene(topic, Experiment(b, pinned=a))
    assert not built.error
    assert_sound(built.scene)
    assert [panel.title[:2] for panel in built.scene.panels[:2]] == ["A:", "B:"]
    assert setting.label in built.scene.panels[1].title


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_a_sweep_has_a_fit_and_a_score_for_each_value(slug, method):
    topic = catalog.load(slug)
    for control in sweepable(Plan.of(topic, Setup(method=method)))[:1]:
        built = build_scene(topic, Experiment(Setup(method=method), sweep=control.name))
        assert not built.error
        assert_sound(built.scene)
        assert len(built.scene.captions) == len(built.fits) > 1
        assert np.isfinite(built.scene.panels[1].curves[0].y).any()
