"""A grid search, a candidate per step, as a curve or a heat map. The last step refits the winner."""

import numpy as np

from playground.algorithms.validation.grid_search import SearchStep
from playground.arrays import Floats
from playground.evaluation.metrics import accuracy
from playground.scene.colors import ACCENT, GOOD, INK, MUTED
from playground.scene.curves import curve_panel
from playground.scene.evaluation_panels import accuracy_axis, grid_for, model_field, model_name
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Lines, Points, Steps
from playground.scene.panels import Axis, Caption, Curve, Key, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points
from playground.scene.prediction import score_prediction, with_query
from playground.scene.shapes import corners, rectangles
from playground.scene.worked import worked
from playground.settings import declared
from playground.wording import num, percent


def _label(step: SearchStep, name: str) -> str:
    return declared(type(step.records[0].model))[name].label


def settings_of(step: SearchStep, candidate: int) -> str:
    """Such as "γ = 0.5, C = 2". A label that ends in a symbol is cut down to it."""
    said = []
    for name in step.axes:
        label = _label(step, name)
        symbol = label.split()[-1]
        value = num(getattr(step.records[candidate].model, name))
        said.append(f"{symbol if len(symbol) == 1 else label.lower()} = {value}")
    return ", ".join(said)


def _axis(step: SearchStep, name: str) -> Axis:
    values = step.axes[name]
    return Axis(_label(step, name), -0.5, len(values) - 0.5, ticks={i: num(v) for i, v in enumerate(values)})


def _heat_map(step: SearchStep, means: Floats, at: np.ndarray) -> Panel:
    up, across = step.axes
    order = np.arange(len(means))
    y, x = np.divmod(order, len(step.axes[across]))
    # Squaring spends more of the shades on the contenders.
    shares = ((means - means.min()) / (np.ptp(means) or 1)) ** 2
    outline = corners(x[at] - 0.47, x[at] + 0.47, y[at] - 0.47, y[at] + 0.47)
    cells = (x - 0.48, x + 0.48, y - 0.48, y + 0.48)
    layers = [
        rectangles(*cells, color=MUTED, fill=0.12),
        rectangles(*cells, color=GOOD, fill=1, opacity=0.7 * shares, since=order),
        Labels(x, y, [f"{100 * mean:.1f}" for mean in means], since=order),
        Lines(*map(Steps, outline), color=ACCENT, fill=0.01, width=3.5),
    ]
    leaders = [percent(best) for best in np.maximum.accumulate(means)]
    note = Steps([*(f"best so far {best}" for best in leaders), f"best {leaders[-1]}"])
    return Panel("Held-out accuracy, %", _axis(step, across), _axis(step, up), layers, note=note)


def _curve(fit: FitResult, step: SearchStep, means: Floats, at: np.ndarray) -> Panel:
    X, y, order = fit.problem.X, fit.problem.y, np.arange(len(means))
    folds = np.array([record.accuracies for record in step.records])
    rows = [fold.train for fold in step.folds[: fit.run.algorithm.n_splits]]
    training = np.array(
        [
            np.mean([accuracy(y[r], f.predict(X[r])) for f, r in zip(own.fits, rows, strict=False)])
            for own in step.records
        ]
    )
    each = np.repeat(order, folds.shape[1])
    layers = [
        Points(each, folds.ravel(), color=MUTED, symbol=0, size=5, opacity=0.7, since=each),
        Points(step.best, means[step.best], color=ACCENT, symbol=0, size=20, hollow=True, since=len(means)),
    ]
    curves = [
        Curve("held out", at, np.append(means, np.nan), ACCENT),
        Curve("training", at, np.append(training, np.nan), INK, "dash"),
    ]
    return curve_panel(
        "Mean accuracy",
        "",
        curves,
        x=_axis(step, *step.axes),
        y=accuracy_axis([*folds.ravel(), *training]),
        layers=layers,
        legend=[
            Key("held out", ACCENT, "line"),
            Key("one fold", MUTED, symbol=0),
            Key("training", INK, "dash"),
        ],
    )


def _captions(fit: FitResult, step: SearchStep, means: Floats) -> list[Caption]:
    problem, captions = fit.problem, []
    for c, record in enumerate(step.records):
        ahead = c and means[c] > means[:c].max() + 1e-12
        captions.append(
            Caption(
                f"With {settings_of(step, c)}, the mean accuracy over {len(step.folds)} folds is "
                f"{percent(means[c])}{', the best so far' if ahead else ''}. The plot shows the model from "
                f"fold 1.",
                "mean = Σ a_{j} / J",
                worked("{} / {}", record.accuracies.sum(), len(step.folds), equals=means[c]),
            )
        )
    verdict = "The highest of many scores is optimistic. Hold out test points to get a fair one."
    if len(problem.X_test):
        tested = fit.accuracies["test"]
        verdict = (
            f"After retraining, its accuracy is {percent(tested)} on the test points, which the search did "
            f"not use."
        )
    return [
        *captions,
        Caption(
            f"The best setting is {settings_of(step, step.best)}, with {percent(means.max())}. {verdict}"
        ),
    ]


def search_scene(fit: FitResult) -> Scene:
    problem, step = fit.problem, fit.run.final
    means = np.array([record.mean for record in step.records])
    at = np.append(np.arange(len(means)), step.best)
    fits = [*(record.fits[0] for record in step.records), step.refitted]
    grid = grid_for(problem, fits, 70)
    field = model_field(problem, grid, np.array([fitted.scores(grid.points) for fitted in fits]))
    main = data_panel(
        problem,
        model_name(fit.run.algorithm.model),
        [field, *data_points(problem)],
        legend=data_keys(problem),
        note=Steps([settings_of(step, c) for c in at]),
    )
    main = with_query(
        main, fit, fits, lambda _, fitted, query: score_prediction(fitted.scores(query[None])[0])
    )
    scores = _heat_map(step, means, at) if len(step.axes) == 2 else _curve(fit, step, means, at)
    ticks = range(1, len(at) + 1)
    return Scene(
        [main, scores],
        _captions(fit, step, means),
        list(ticks),
        main_share=0.56,
        pace=len(at) / 10 + 0.4,
        run_steps=fit.run.steps,
    )
