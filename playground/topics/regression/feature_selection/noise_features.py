"""Columns whose worth is known, added to data to see whether a method selects them."""

from dataclasses import dataclass, replace

import numpy as np

from playground.arrays import Floats
from playground.data.problem import Problem
from playground.data.scaling import Scaler
from playground.data.source import Source
from playground.settings import Settings, even_steps, number
from playground.wording import count


@dataclass(frozen=True)
class NoiseFeatureOptions(Settings):
    twins: int = number(
        2,
        "Redundant features",
        "Noisy copies of the data's own features, marked ′. They add no new information.",
        slider_values=range(7),
        low=0,
    )
    noise_columns: int = number(
        6,
        "Noise features",
        "Random numbers that have nothing to do with the classes.",
        slider_values=(*range(11), 15, 20, 30, 40, 60),
        low=0,
    )
    twin_noise: float = number(
        0.2,
        "Noise in copies",
        "How much a copy differs from its original, in standard deviations.",
        slider_values=even_steps(0, 1, 0.05),
        low=0,
        when=lambda options: options.twins > 0,
        advanced=True,
    )
    decoy_seed: int = number(
        0,
        "Seed of added features",
        "Another seed gives other noise.",
        slider_values=range(100),
        low=0,
        advanced=True,
    )


def default_options(source: Source) -> NoiseFeatureOptions:
    """None for the user's own data. A built-in set stays one while they draw on it."""
    table = source.table
    drawn_on = table and table.canvas and not table.private and table.added < len(table.frame)
    return (
        NoiseFeatureOptions()
        if not table or table.real or drawn_on
        else NoiseFeatureOptions(twins=0, noise_columns=0)
    )


def with_noise_features(problem: Problem, options: NoiseFeatureOptions) -> Problem:
    """The data's own columns, then the twins, then the noise, which is as spread out as a typical column."""
    own, added = problem.X.shape[1], options.twins + options.noise_columns
    spread, originals = problem.X.std(axis=0), np.arange(options.twins) % own

    def widened(X: Floats, part: int) -> Floats:
        # A stream per column, so that adding a point or a column leaves the other numbers as they were.
        def draw(kind: int, j: int) -> Floats:
            return np.random.default_rng([options.decoy_seed, part, kind, j]).normal(size=len(X))

        twins = [X[:, i] + options.twin_noise * spread[i] * draw(0, j) for j, i in enumerate(originals)]
        noise = [np.median(spread) * draw(1, j) for j in range(options.noise_columns)]
        return np.column_stack([X, *twins, *noise])

    X = widened(problem.X, 0)
    names = [problem.names[i] + "′" * (1 + j // own) for j, i in enumerate(originals)]
    names += [f"noise {j + 1}" for j in range(options.noise_columns)]
    kinds = [
        (options.twins, "noisy copy (′)", "noisy copies (′)"),
        (options.noise_columns, "noise feature", ""),
    ]
    note = f"Added to the data: {' and '.join(count(*kind) for kind in kinds if kind[0])}."
    return replace(
        problem,
        notes=(*problem.notes, note) if added else problem.notes,
        X=X,
        X_test=widened(problem.X_test, 1),
        names=(*problem.names, *names),
        scaler=Scaler(
            np.pad(problem.scaler.offset, (0, added)), np.append(problem.scaler.scale, np.ones(added))
        ),
        raw=np.column_stack([problem.raw, X[:, own:]]),
    )
