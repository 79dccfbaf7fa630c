"""The most processor time and memory that one change takes, over seeded corners of each page."""

import multiprocessing
import random
import resource
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module

import numpy as np
import pandas as pd
import psutil
from threadpoolctl import threadpool_limits

from playground.data.generators import CLASS_NAMES, GeneratorSettings
from playground.data.points import MAX_FEATURES
from playground.data.source import Source, uploaded
from playground.errors import InputError
from playground.experiments import catalog
from playground.experiments.building import build_scene, sweepable
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.scores import reference_check
from playground.experiments.time_limits import build_in_time, check_in_time
from playground.experiments.topic import Setup, Topic
from playground.scene.encoding import encode
from playground.settings import declared
from tests.experiments.common import extremes

SECONDS, MEGABYTES = 10, 300
TABLE_ROWS = 20_000  # about what a 20 MB file of that width holds


def wide_table() -> Source:
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(TABLE_ROWS, MAX_FEATURES))).add_prefix("x")
    return uploaded("Wide noise", frame.assign(kind=rng.choice(list(CLASS_NAMES), TABLE_ROWS)))


def corner(topic: Topic, setup: Setup, view: str, rng: random.Random, *, highest: bool) -> Setup:
    """Every control at an extreme: numbers at the top if `highest`, and the rest by chance."""
    while controls := [
        control
        for control in Plan.of(topic, setup).controls(view)
        if control.name not in setup.settings and extremes(control.setting)
    ]:
        name, setting, *_ = controls[0]
        top = highest and name != "test_share" and getattr(setting, "stops", None)
        value = max(top) if top else rng.choice(sorted(extremes(setting), key=str))
        setup = replace(setup, settings={**setup.settings, name: value})
    return setup


def experiments(topic: Topic, table: Source, rng: random.Random) -> Iterator[Experiment]:
    most = max(declared(GeneratorSettings)["n"].stops)
    for name, method in topic.methods.items():
        source = topic.default_source(name)
        if isinstance(source.origin, GeneratorSettings):
            source = replace(source, origin=replace(source.origin, n=most, noise=1.0))
        for view in method.views:
            yield Experiment(corner(topic, Setup(table, name), view, rng, highest=True), view)
            yield Experiment(corner(topic, Setup(source, name), view, rng, highest=True), view)
            setup = corner(topic, Setup(source, name), view, rng, highest=False)
            swept = [control.name for control in sweepable(Plan.of(topic, setup))]
            yield Experiment(setup, view, sweep=rng.choice(swept or [""]))


def cost(topic: Topic, experiment: Experiment) -> tuple[float, float, bool]:
    """Seconds, megabytes, and whether the timeout stopped it. A process of its own has its own peak."""

    def work() -> None:
        before = psutil.Process().memory_info().rss
        built = build_in_time(partial(build_scene, topic, experiment))
        spent = time.process_time()
        encode(built.scene)
        if built.current:  # as if the check's tab were open
            with suppress(InputError):
                method = Plan.of(topic, experiment.setup).method
                check_in_time(partial(reference_check, method, built.current), spent, lambda: None)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        sender.send((time.process_time(), (peak - before) / 1e6, "was stopped" in built.error))

    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    process.join()
    assert process.exitcode == 0, experiment
    return receiver.recv()


def report(slugs: list[str]) -> Iterator[str]:
    table, worst = wide_table(), {}
    tried = stopped = 0
    for family in ("cluster", "ensemble", "manifold", "neural_network"):  # a server loads them only once
        import_module(f"sklearn.{family}")
    with threadpool_limits(1):
        for slug in (slug for slug in slugs if slug in catalog.topic_slugs()):
            topic = catalog.load(slug)
            for experiment in experiments(topic, table, random.Random(slug)):
                seconds, megabytes, timed_out = cost(topic, experiment)
                tried, stopped = tried + 1, stopped + timed_out
                worst[slug] = np.maximum(worst.get(slug, 0), [seconds, megabytes])
                if seconds > SECONDS or megabytes > MEGABYTES:
                    setup = experiment.setup
                    case = f"{setup.method}, {experiment.view}, {Plan.of(topic, setup).source.name}"
                    settings = f"{setup.settings}, sweep: {experiment.sweep or 'none'}"
                    yield f"- Missed: `{slug}` ({case}, {settings}): {seconds:.1f} s, {megabytes:.0f} MB"
    slowest, largest = (max(worst, key=lambda slug: worst[slug][i]) for i in (0, 1))
    yield (
        f"Of {tried} extreme settings, {stopped} reached the timeout. "
        f"The slowest took **{worst[slowest][0]:.1f} s** "
        f"(`{slowest}`, budget {SECONDS}) and the largest **{worst[largest][1]:.0f} MB** (`{largest}`, "
        f"budget {MEGABYTES})."
    )
