"""The discrete choices that a run made, which must not depend on how the processor rounds."""

import dataclasses
import zlib
from contextlib import suppress
from itertools import product

import numpy as np

from playground.algorithms.dimensions.pca import PCAStep
from playground.algorithms.svm.solution import UpdateLog
from playground.data.source import example
from playground.errors import InputError
from playground.experiments import catalog
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup

_QUICK = {"n_values": 3, "n_splits": 3}


def grid():
    """Symmetric points with decimal coordinates, among which many choices are tied."""
    X = 0.3 * np.array([(a, b) for a in range(-3, 4) for b in range(-3, 4)])
    return X, ((X**2).sum(axis=1) > 0.5).astype(int)


def paths_of_every_method():
    """A checksum of each method's path, on its default data and on the grid."""
    found = {}
    for slug in catalog.topic_slugs():
        topic = catalog.load(slug)
        for name, source in product(topic.methods, [None, example("Grid", *grid())]):
            with suppress(InputError):  # the grid does not suit every method
                fit = Plan.of(topic, Setup(source, name, _QUICK)).fit()
                path = repr(path_of(fit.run, fit.problem.X))
                found[f"{slug} {name} {'grid' if source else 'default'}"] = zlib.crc32(path.encode())
    return found


def path_of(run, X):
    """Every count, index, label and flag in the run's steps, and the classes that it predicts."""
    found = list(_choices(run, "run", {}))
    with suppress(InputError):  # some describe only the points that they were fitted on
        found += _choices(run.predict(X), "predictions", {})
    return found


def _choices(value, name, seen):
    if isinstance(value, bool | int | np.integer) or name == "status":
        yield name, value
    elif isinstance(value, str | float) or id(value) in seen:
        return
    seen[id(value)] = value
    if isinstance(value, PCAStep) and value.kept:  # an axis without variance can point anywhere
        spanned = value.eigenvalues > 1e-12 * value.eigenvalues[0]
        yield "signs of axes", np.sign(value.axes[spanned].round(6)).astype(int).tolist()
    if isinstance(value, UpdateLog):
        yield name, [update[:2] for update in value.between(0, len(value.packed))]
    elif isinstance(value, np.ndarray):
        if value.dtype.kind != "f":
            yield name, value.tolist()
        elif name == "tree":  # of clusters: which two were merged
            yield name, value[:, :2].tolist()
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from _choices(getattr(value, field.name), field.name, seen)
    elif isinstance(value, tuple | list):
        for inner, item in zip(getattr(value, "_fields", [name] * len(value)), value, strict=True):
            yield from _choices(item, inner, seen)
