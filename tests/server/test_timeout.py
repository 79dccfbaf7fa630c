import itertools
from types import SimpleNamespace

import pytest

from playground.algorithms.run import checkpoint
from playground.errors import InputError
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.scores import reference_check
from playground.experiments.time_limits import build_in_time, check_in_time
from playground.experiments.topic import Setup
from playground.server import timeout


@pytest.fixture
def slow_processor(monkeypatch):
    """Each reading of a clock takes one second."""
    clocks = {name: itertools.count().__next__ for name in ("monotonic", "thread_time")}
    monkeypatch.setattr(timeout, "time", SimpleNamespace(**clocks))


def test_a_long_fit_reports_progress_and_is_stopped_with_a_message(slow_processor):
    shares = []
    result = build_in_time(lambda _: build_scene(catalog.load("svm"), Experiment()), shares.append)
    assert "was stopped after 7 seconds" in result.error
    assert shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize(("slug", "name"), [("feature-selection", "wrapper"), ("cross-validation", "k-fold")])
def test_a_check_is_stopped_between_two_of_scikit_learns_fits(slow_processor, slug, name):
    topic = catalog.load(slug)
    method, fit = topic.methods[name], build_scene(topic, Experiment(Setup(method=name))).current
    with pytest.raises(InputError, match="check was stopped"):
        check_in_time(lambda: reference_check(method, fit), timeout.MAX_SECONDS - 3, lambda: None)


def test_a_check_has_only_the_time_that_its_run_has_left(slow_processor):
    def check():
        checkpoint(), checkpoint()
        return "finished"

    assert check_in_time(check, 0, lambda: None) == "finished"
    with pytest.raises(InputError, match="check was stopped"):
        check_in_time(check, timeout.MAX_SECONDS - 1, lambda: None)
