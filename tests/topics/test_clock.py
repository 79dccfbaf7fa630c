import itertools
import sys
import threading
from types import SimpleNamespace

import pytest
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import cross_val_score

from playground.errors import InputError
from playground.experiments import catalog, clock
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.server import memory_queue


@pytest.fixture
def pauses(monkeypatch):
    """Makes each look at the processor's clock cost a thread one second, and lists who pauses."""
    wall, own, paused = itertools.count(), threading.local(), []

    def thread_time():
        own.seconds = getattr(own, "seconds", -1) + 1
        return own.seconds

    def sleep(seconds):
        paused.append(threading.current_thread().name)

    fake = SimpleNamespace(monotonic=lambda: next(wall), thread_time=thread_time, sleep=sleep)
    monkeypatch.setattr(clock, "time", fake)
    return paused


def test_a_long_fit_reports_progress_and_is_stopped_with_a_message(pauses):
    shares = []
    built = clock.on_the_clock(lambda _: build_scene(catalog.load("svm"), Experiment()), shares.append)
    assert "was stopped after" in built.error
    assert shares == sorted(shares) and shares[-1] == 1
    assert not pauses


def test_long_work_gives_way_while_short_work_runs(pauses):
    begun, ended = threading.Event(), threading.Event()

    def short(progress):
        progress(0)
        begun.set()
        ended.wait()

    def long(progress):
        progress(0), progress(0)
        other = threading.Thread(target=clock.on_the_clock, args=(short, lambda share: None))
        other.start()
        begun.wait()
        progress(0)
        ended.set()
        other.join()
        progress(0)

    clock.on_the_clock(long, lambda share: None)
    assert pauses == [threading.current_thread().name]


def test_work_does_not_give_way_to_work_that_is_queuing_for_its_room(pauses):
    queuing = threading.Event()

    def whole_room(progress):
        memory_queue.make_room(memory_queue.ROOM_BYTES)

    other = threading.Thread(target=clock.on_the_clock, args=(whole_room,), kwargs={"on_wait": queuing.set})

    def long(progress):
        whole_room(progress)
        other.start()
        queuing.wait()
        progress(0), progress(0)

    clock.on_the_clock(long)
    other.join()
    assert not pauses


def test_a_check_is_stopped_inside_scikit_learn_once_the_run_and_it_are_out_of_time(pauses):
    def check():
        return cross_val_score(DummyClassifier(), [[0]] * 4, [0, 1, 0, 1], cv=2).tolist()

    tracing = sys.gettrace()
    assert clock.check_in_time(check, 0, lambda: None) == [0.5, 0.5]
    with pytest.raises(InputError, match="check was stopped"):
        clock.check_in_time(check, clock.SECONDS_ALLOWED - 1, lambda: None)
    assert sys.gettrace() is tracing
