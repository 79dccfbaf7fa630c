"""Links and files keep their view when a page gets a new first view."""

import json
from urllib.parse import parse_qsl

import pytest

from playground.experiments import catalog
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.ui.sharing import files, links
from playground.ui.state.tables import OwnData

SVM = catalog.load("svm")
RELEASED = "v=1&data=moons&data.n=150&method=svm&kernel=rbf&gamma=scale&C=2.0&test_share=0.2&step=40"


def opened(query):
    return links.open_query(SVM, dict(parse_qsl(query)))


def shown(experiment):
    return experiment.view_in(Plan.of(SVM, experiment.setup))


def test_a_released_link_opens_on_smo_with_its_data_settings_and_step():
    experiment, step, _ = opened(RELEASED)
    plan = Plan.of(SVM, experiment.setup)
    assert (shown(experiment), plan.source.name, plan.algorithm.kernel, step) == (
        "margin",
        "Moons",
        "rbf",
        40,
    )
    assert shown(opened(f"{RELEASED}&view=slack").experiment) == "slack"


def test_a_new_file_names_its_view_and_one_without_opens_on_smo():
    stored = json.loads(files.save("svm", Experiment()))
    assert shown(files.load(json.dumps(stored).encode())[1]) == stored["view"] == "widest"
    assert shown(files.load(json.dumps(stored | {"view": ""}).encode())[1]) == "margin"


@pytest.mark.parametrize("setup", [Setup(), Setup(method="svm", settings={"C": 5.0})])
def test_a_new_link_and_the_address_bar_keep_the_first_view(setup):
    link = links.link_query(SVM, Experiment(setup))
    assert "view=widest" in link and shown(opened(link).experiment) == "widest"
    address = links.address_query(SVM, Experiment(setup), OwnData()) or links.DEFAULTS
    assert shown(links.open_query(SVM, address).experiment) == "widest"
