import threading
from contextlib import contextmanager, suppress

import pytest

from playground.data.source import generated
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.scores import reference_check
from playground.experiments.time_limits import build_in_time, check_in_time
from playground.experiments.topic import Setup
from playground.server import memory_queue

ALL = memory_queue.MAX_BYTES


class WaitedError(Exception):
    pass


def give_up():
    raise WaitedError


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    monkeypatch.setattr(memory_queue, "POLL_SECONDS", 0.001)


def must_wait(size):
    with suppress(WaitedError), memory_queue.memory_scope(give_up):
        memory_queue.claim_memory(size)
        return False
    return True


@contextmanager
def another_visitor(*sizes):
    """Gives, once they are in or queuing, the event of their getting in. They stay to the block's end."""
    asked, entered, done = (threading.Event() for _ in range(3))

    def on_wait():
        asked.set()
        if done.is_set():
            give_up()

    def visit():
        with suppress(WaitedError), memory_queue.memory_scope(on_wait):
            for size in sizes:
                memory_queue.claim_memory(size)
            entered.set()
            asked.set()
            done.wait()

    thread = threading.Thread(target=visit)
    thread.start()
    asked.wait()
    try:
        yield entered
    finally:
        done.set()
        thread.join()


def test_work_waits_only_if_it_is_large_and_does_not_fit():
    with another_visitor(0.8 * ALL):
        assert must_wait(0.3 * ALL) and not must_wait(0.2 * ALL)
    with another_visitor(2 * ALL) as entered:
        assert entered.is_set() and not must_wait(memory_queue.SMALL_BYTES)
    assert not must_wait(ALL)


def test_the_queue_keeps_its_order_but_lets_lesser_work_pass():
    holder = another_visitor(0.8 * ALL)
    holder.__enter__()
    with another_visitor(0.8 * ALL) as first, another_visitor(0.8 * ALL) as second:
        passed = not must_wait(0.1 * ALL)
        holder.__exit__(None, None, None)
        assert passed and first.wait(30) and not second.is_set()


def test_lesser_work_does_not_pass_where_it_could_keep_the_first_waiting():
    with another_visitor(0.3 * ALL), another_visitor(0.8 * ALL), another_visitor(0.15 * ALL) as passed:
        assert passed.wait(30) and must_wait(0.15 * ALL)


def test_work_that_grows_lets_go_of_its_room_while_it_waits():
    with another_visitor(0.5 * ALL), another_visitor(0.4 * ALL, 0.6 * ALL) as entered:
        assert not entered.is_set() and not must_wait(0.35 * ALL)


def test_a_table_of_all_pairs_queues_with_its_check_where_other_fits_of_those_points_run():
    experiment = Experiment(Setup(generated("blobs", n=2000)))
    topic = catalog.load("hierarchical")
    result = build_scene(topic, experiment).current

    def fit(slug):
        return build_in_time(lambda _: build_scene(catalog.load(slug), experiment), on_wait=give_up)

    with another_visitor(ALL - 20e6):
        assert fit("k-means").current
        with pytest.raises(WaitedError):
            fit("hierarchical")
        with pytest.raises(WaitedError):
            check_in_time(lambda: reference_check(topic.methods["agglomerative"], result), 0, give_up)
    assert fit("hierarchical").current
