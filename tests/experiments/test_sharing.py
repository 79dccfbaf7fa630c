"""Links, saved experiments, exported code and the check, for every topic."""

import dataclasses
import json
from dataclasses import replace
from urllib.parse import parse_qsl

import nbformat
import numpy as np
import pytest

from playground.data.source import uploaded
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.scene.encoding import encode
from playground.ui.export.code import notebook, script
from playground.ui.sharing import files, links
from playground.ui.state.tables import OwnData
from tests.experiments.common import LESSONS, METHODS, opening_scene


def picture(slug, experiment):
    return encode(build_scene(catalog.load(slug), experiment).scene)


def view_on_show(topic, experiment):
    return experiment.view_in(Plan.of(topic, experiment.setup)) if topic.methods else experiment.view


def with_awkward_names(source):
    names = {source.x: 'it\'s "x"\nraise SystemExit #', source.y: '"""\\ <b>y</b> $'}
    table = uploaded("awkward.csv", source.frame.rename(columns=names))
    return dataclasses.replace(table, x=names[source.x], y=names[source.y], label=source.label)


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_a_link_and_a_saved_file_give_the_same_run(slug, method):
    topic = catalog.load(slug)
    experiment = Experiment(Setup(method=method), title="A <b>title</b>", prompt="Why & how?")
    opened = links.open_query(topic, dict(parse_qsl(links.link_query(topic, experiment) + "&step=2", True)))
    assert (opened.step, opened.experiment.title, opened.experiment.prompt) == (
        2,
        experiment.title,
        experiment.prompt,
    )
    assert picture(slug, opened.experiment) == encode(opening_scene(slug, method).scene)

    own = experiment.with_source(with_awkward_names(topic.source))
    saved_slug, saved = files.load(files.save(slug, own))
    assert (saved_slug, saved.prompt) == (slug, own.prompt)
    assert picture(slug, saved) == picture(slug, own)


@pytest.mark.parametrize(("slug", "name"), LESSONS)
def test_a_lesson_survives_the_address_bar_a_link_and_a_file(slug, name):
    topic = catalog.load(slug)
    lesson = Experiment.of_lesson(topic, name)
    for query in (
        links.address_query(topic, lesson, OwnData()),
        dict(parse_qsl(links.link_query(topic, lesson), True)),
    ):
        opened = links.open_query(topic, query).experiment
        assert opened.follows_lesson(topic)
        assert view_on_show(topic, opened) == view_on_show(topic, lesson)
    assert files.load(files.save(slug, lesson))[1].follows_lesson(topic)


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_exported_code_reproduces_the_result(slug, method):
    topic = catalog.load(slug)
    plan = Plan.of(topic, Setup(with_awkward_names(topic.source), method))
    fit = plan.fit()
    code = script("Title", plan.method, fit)
    found = {}
    exec(code, found)
    ours = {"run": fit.run, "X": fit.problem.X, "y": fit.problem.y, "np": np}
    np.testing.assert_allclose(found["result"], eval(plan.method.oracle.result[0], ours), rtol=1e-9)
    assert list(found["run"].indices) == list(fit.run.indices)
    if "reference" in found:
        X, y = fit.problem.X, fit.problem.y if fit.run.algorithm.target else None
        assert np.shape(found["reference"]) == np.shape(found["result"])
        assert plan.method.oracle.compare(fit.run, found["model"], X, y).verdict != "disagrees"

    book = nbformat.from_dict(json.loads(notebook("Title", plan.method, fit)))
    nbformat.validate(book)
    assert all(cell.source in code for cell in book.cells if cell.cell_type == "code")


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_the_check_accepts_the_right_model_and_rejects_a_wrong_one(slug, method):
    plan = Plan.of(catalog.load(slug), Setup(method=method))
    fit = opening_scene(slug, method).current
    X, y = fit.problem.X, fit.problem.y if fit.run.algorithm.target else None
    assert plan.method.oracle.check(fit.run, X, y).verdict != "disagrees"

    # The wrong model is the same algorithm fitted to other data of the same kind.
    rng = np.random.default_rng(1)
    other = X[rng.integers(len(X), size=len(X))] if len(np.unique(X)) <= 64 else rng.permuted(X, axis=0) * 0.7
    wrong = fit.run.algorithm.fit(other + (len(X) == 1), y)
    assert plan.method.oracle.check(wrong, X, y).verdict == "disagrees"


@pytest.mark.parametrize(("slug", "name"), LESSONS)
def test_a_run_pinned_in_a_lesson_keeps_its_data_in_the_address(slug, name):
    topic, storage = catalog.load(slug), OwnData()
    lesson = Experiment.of_lesson(topic, name)
    source = lesson.setup.source or topic.default_source(lesson.setup.method)
    pinned = replace(lesson, pinned=replace(lesson.setup, source=source), sweep="")
    opened = links.open_query(topic, links.address_query(topic, pinned, storage), storage).experiment.pinned
    assert (opened.source or topic.default_source(opened.method)) == source
