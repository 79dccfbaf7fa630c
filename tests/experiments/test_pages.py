"""What must hold for every topic, present and future."""

import json
import tomllib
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
from playground.settings import Model, Number, declared
from tests.driving import ROOT
from tests.experiments.common import LESSONS, METHODS, SLUGS, VIEWS, assert_sound, extremes, opening_scene
from tests.experiments.expectations import expected, path_of
from tests.marks import slow_except, slow_if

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
EVERY_METHOD_REFUSES = {"no points": "There are no points yet"}
EVERY_CLASSIFIER_REFUSES = {
    "one point": "a classifier needs two classes",
    "one class": "a classifier needs two classes",
    "no labels": "this data has no labels",
}


def assert_sound_or_refused(built, words, expectations):
    """With `words` there must be that message. With none, a listed method must give a picture."""
    if words:
        assert words in built.error, built.error or f"Expected: {words}"
    elif expectations.listed:
        assert not built.error
    assert_sound(built.scene)


@pytest.mark.parametrize("slug", list(catalog.entries()))
def test_every_entry_has_a_page_script(slug):
    assert (ROOT / "pages" / f"{slug}.py").exists()


def test_every_table_of_expectations_belongs_to_a_method():
    """One whose method was renamed would no longer be checked."""
    slugs = {path_of(slug): slug for slug in SLUGS}
    for path in (ROOT / "tests" / "topics").glob("*/*.toml"):
        tables = tomllib.loads(path.read_text("utf-8")).get("methods", {})
        assert tables.keys() <= catalog.load(slugs[path]).methods.keys()


@pytest.mark.parametrize(("slug", "case"), VIEWS)
def test_each_view_opens_on_a_sound_scene(slug, case):
    method, view = case
    built = opening_scene(slug, method, view)
    assert not built.error
    assert len(assert_sound(built.scene)) < expected(slug, method).max_scene_bytes
    assert all(caption.sentence for caption in built.scene.captions)


@pytest.mark.parametrize(("slug", "case"), VIEWS)
def test_real_data_gives_a_picture(slug, case):
    method, view = case
    built = build_scene(catalog.load(slug), Experiment(Setup(real("penguins"), method), view))
    assert not built.error
    assert_sound(built.scene)


def is_further_view(slug, case):
    return case and case[1] != next(iter(catalog.load(slug).methods[case[0]].views))


@pytest.mark.parametrize(("slug", "case"), slow_if(is_further_view, VIEWS))
def test_awkward_data_gives_a_picture_or_the_expected_message(slug, case, subtests):
    method, view = case
    topic, expectations = catalog.load(slug), expected(slug, method)
    on_points, refuses = not topic.methods[method].make_problem, dict(expectations.refuses)
    if on_points:
        refuses |= EVERY_METHOD_REFUSES
        refuses |= EVERY_CLASSIFIER_REFUSES if topic.methods[method].requirements.target == "classes" else {}
    for name, source in list(AWKWARD.items())[: None if on_points else 1]:
        with subtests.test(name):
            built = build_scene(topic, Experiment(Setup(source, method, expectations.awkward_settings), view))
            assert_sound_or_refused(
                built, refuses.get(name) or refuses.get(f"{name} in {view}"), expectations
            )


def changes_to_extremes(topic, method):
    """Gives the settings for each extreme of each control, and the kind of that control."""
    own = declared(type(topic.methods[method].algorithm))
    seen, waiting = set(), [{}]
    while waiting:  # a choice may reveal further controls
        settings = waiting.pop(0)
        for name, setting, value, _ in Plan.of(topic, Setup(None, method, settings)).controls():
            if name in seen or "." in name:
                continue
            seen.add(name)
            costly = isinstance(setting, Number) or isinstance(own.get(name), Model)
            for extreme in (extreme for extreme in extremes(setting) if extreme != value):
                waiting.append({**settings, name: extreme})
                yield waiting[-1], "numbers and models" if costly else "choices"


@pytest.mark.parametrize("kind", slow_except(["choices"], ["choices", "numbers and models"]))
@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_each_control_at_its_extremes_gives_a_picture_or_the_expected_message(slug, method, kind, subtests):
    topic, expectations = catalog.load(slug), expected(slug, method)
    for changed in (changed for changed, its_kind in changes_to_extremes(topic, method) if its_kind == kind):
        with subtests.test(str(changed)):
            as_listed = json.loads(json.dumps(changed))  # TOML has no tuples
            words = next(
                (words for refused, words in expectations.refused_settings if refused == as_listed), ""
            )
            assert_sound_or_refused(
                build_scene(topic, Experiment(Setup(None, method, changed))), words, expectations
            )


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_the_numbers_make_a_table(slug, method):
    numbers = catalog.load(slug).methods[method].numbers(opening_scene(slug, method).current)
    assert not pd.DataFrame(dict(numbers)).empty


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
                assert control.value == control.setting.checked_for_page(
                    control.name, setup.settings[control.name]
                )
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
    assert note.startswith("Run 2: Features are standardised")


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
    assert [panel.title[:6] for panel in built.scene.panels[:2]] == ["Run 1:", "Run 2:"]
    assert setting.label in built.scene.panels[1].title


@pytest.mark.parametrize(("slug", "method"), slow_if(lambda *case: expected(*case).quick_settings, METHODS))
def test_a_sweep_has_a_fit_and_a_score_for_each_value(slug, method):
    topic = catalog.load(slug)
    for control in sweepable(Plan.of(topic, Setup(method=method)))[:1]:
        built = build_scene(topic, Experiment(Setup(method=method), sweep=control.name))
        assert not built.error
        assert_sound(built.scene)
        assert len(built.scene.captions) == len(built.fits) > 1
        assert np.isfinite(built.scene.panels[1].curves[0].y).any()
