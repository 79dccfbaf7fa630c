"""Labels spreading from a few points, beside what those few would give alone."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from playground.algorithms.neighbours.search import nearest
from playground.algorithms.run import thin
from playground.algorithms.semi_supervised.partly_labelled import UNLABELLED
from playground.algorithms.semi_supervised.propagation import average_beliefs
from playground.arrays import Floats, Ints
from playground.data.distances import distances
from playground.data.splits import stratified_sample
from playground.experiments.topic import Score
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import curve_panel
from playground.scene.facts import category
from playground.scene.fields import Grid, class_field, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Field, Layer, Lines, Steps
from playground.scene.panels import Axis, Caption, Curve, Key, Scene
from playground.scene.plane import class_keys, data_panel, dots, marker_size, training_dots
from playground.scene.prediction import Prediction, choice, score_prediction, with_query
from playground.scene.worked import worked
from playground.wording import count, num, percent

MAX_EDGES = 4000
MAX_BESIDE = 500  # points in the small plot, which they would otherwise cover
TINT = (0.03, 0.3)


def _palette(fit: FitResult) -> Ints:
    """Per class of the run; the last is for unlabelled points."""
    return np.append(fit.problem.palette[np.asarray(fit.run.classes)[:-1]], MUTED)


def hidden_accuracy(fit: FitResult, predictions: Ints) -> float:
    """The share of the hidden labels that `predictions` has right. No prediction counts as wrong."""
    problem = fit.problem
    return float(
        np.mean((np.asarray(fit.run.classes)[predictions] == problem.y_test)[problem.y == UNLABELLED])
    )


def predictions_at(fit: FitResult, step: Any) -> Ints:
    """What a step says about every point. In self-training that is the classifier's answer."""
    return fit.run.algorithm.answer(step, fit.problem.X) if hasattr(step, "fitted") else step.labels


def supervised_predictions(fit: FitResult) -> Ints:
    """What the given labels say without the unlabelled points."""
    first = fit.run.steps[0]
    return predictions_at(fit, first) if hasattr(first, "fitted") else _nearness(fit, fit.problem.X).argmax(1)


def _nearness(fit: FitResult, places: Floats) -> Floats:
    """Per place and class, minus the distance to the nearest point with that label."""
    X, given = fit.problem.X, fit.run.steps[0].labels
    return -np.column_stack([distances(places, X[given == c]).min(axis=1) for c in range(given.max() + 1)])


def propagation_scene(fit: FitResult) -> Scene:
    run, X, grid = fit.run, fit.problem.X, Grid(fit.problem.bounds, 42, 30)
    shown = thin(len(run.steps), keep=15)
    steps, rounds = [run.steps[i] for i in shown], [run.indices[i] for i in shown]
    labels, palette = np.array([step.labels for step in steps]), _palette(fit)

    around = np.ascontiguousarray(nearest(grid.points, X, len(run.final.neighbours)).rows.T)
    beliefs = np.array([average_beliefs(step.F, around) for step in steps], dtype=np.float32)
    unreached = 1e-30 * np.ones_like(beliefs[:, :1])  # wins only where there is no belief at all
    scores = np.moveaxis(np.concatenate([beliefs, unreached], axis=1), 1, 2)
    layers = [class_field(grid, 2 * scores, palette, tint=TINT, border=0), *_edges(X, run.final.neighbours)]

    nearness = _nearness(fit, grid.points)
    alone = class_field(grid, 10 * nearness / (np.ptp(nearness) or 1), palette, tint=(0.13, 0.13), border=1.2)
    accuracy = [hidden_accuracy(fit, row) for row in labels]
    captions = [
        _opening(fit, "The others will learn from their nearest neighbours", "F_{i} = 0 if i has no label")
    ]
    captions += [
        _propagation_caption(fit, *pair, right)
        for pair, right in zip(pairwise(shown), accuracy[1:], strict=True)
    ]
    return _scene(fit, layers, labels, "Using only the nearest label", alone, rounds, accuracy, captions)


def _edges(X: Floats, neighbours: Ints) -> list[Layer]:
    """Each pair of neighbours once, as a single broken line, which draws fastest."""
    if neighbours.size > MAX_EDGES:
        return []
    own = np.arange(len(X))
    pairs = np.divmod(np.unique(np.minimum(own, neighbours) * len(X) + np.maximum(own, neighbours)), len(X))
    path = np.stack([X[pairs[0]], X[pairs[1]], np.full((len(pairs[0]), 2), np.nan)], axis=1).reshape(-1, 2)
    return [Lines(path[:, 0], path[:, 1], color=MUTED, width=0.6, opacity=0.45)]


def _propagation_caption(fit: FitResult, earlier: int, i: int, accuracy: float) -> Caption:
    """What happened since the step that was shown before."""
    step, before = fit.run.steps[i], fit.run.steps[earlier]
    first, last = fit.run.indices[earlier] + 1, fit.run.indices[i]
    now, then = step.labels, before.labels
    reached, swayed = int(((then < 0) & (now >= 0)).sum()), int(((then >= 0) & (now != then)).sum())
    outcome = (
        f"{count(swayed, 'point') if swayed else 'no point'} changed class. "
        f"The accuracy is {percent(accuracy)}."
    )
    if step.solved_from is not None:
        return Caption(
            f"After {count(last - 1, 'round')} the probabilities are still changing, so this step solves "
            f"for their final values, and {outcome}",
            "F_{i} = (Σ_{j ∈ N(i)} F_{j}) / r_{i} for all unlabelled i at once",
            f"Σ |ΔF| = {num(step.change, 3)}",
        )
    point = int(
        np.argmax(np.abs(step.F - before.F).sum(axis=0) + 2 * (now != then) - 9 * (fit.problem.y >= 0))
    )
    total = before.F[:, step.neighbours[:, point]].sum(axis=1)
    if first == last and len(total) <= 4:
        mean = worked("{} / {}", total, max(total.sum(), 1), equals=step.F[:, point], digits=2)
        line = f"F_{{{point + 1}}} ← {mean}"
    else:
        line = f"round {last}: Σ |ΔF| = {num(step.change, 3)}"
    rounds = f"Round {last}" if first == last else f"Rounds {first} to {last}"
    return Caption(
        f"{rounds}: labels reached {count(reached, 'new point') if reached else 'no new point'}, and "
        + outcome,
        "F_{i} ← (Σ_{j ∈ N(i)} F_{j}) / r_{i}",
        line,
    )


def self_training_scene(fit: FitResult) -> Scene:
    run, X, grid = fit.run, fit.problem.X, Grid(fit.problem.bounds, 49, 35)
    scores = np.array([run.algorithm.model.scores(step.fitted, grid.points) for step in run.steps])
    field = signed_field if scores.ndim == 2 else class_field
    labels, palette = np.array([step.labels for step in run.steps]), _palette(fit)
    adopted_at = (labels == UNLABELLED).sum(axis=0)
    fresh = dots(X, color=INK, hollow=True, size=marker_size(len(X)) + 6, opacity=0.5, coordinates=False)
    layers = [field(grid, scores, palette), replace(fresh, since=adopted_at.clip(1), until=adopted_at + 1)]

    accuracy = [hidden_accuracy(fit, predictions_at(fit, step)) for step in run.steps]
    rule = "for the b most confident points:  y_{i} ← argmax_{c} f_{c}(x_{i})"
    captions = [_opening(fit, "The classifier is trained on only those", rule)]
    for number, step in enumerate(run.steps[1:], 1):
        wrong = (np.asarray(run.classes)[step.labels] != fit.problem.y_test)[step.adopted].sum()
        captions.append(
            Caption(
                f"Round {number}: the classifier labels {count(len(step.adopted), 'ringed point')}, where it "
                f"is most confident ({wrong or 'none'} wrongly). After training again, its accuracy is "
                f"{percent(accuracy[number])}.",
                rule,
                f"b = {len(step.adopted):,}; confidence from {num(step.confidence[0], 3)} "
                f"down to {num(step.confidence[-1], 3)}",
            )
        )
    alone = field(grid, scores[0], palette, border=1.2)
    return _scene(fit, layers, labels, "Using only the given labels", alone, run.indices, accuracy, captions)


def _opening(fit: FitResult, then: str, rule: str) -> Caption:
    n, given = len(fit.problem.X), int((fit.problem.y != UNLABELLED).sum())
    sentence = (
        f"Only {given:,} of {count(n, 'point')} have a label. {then}. Click a point to reveal its label."
    )
    return Caption(sentence, rule, f"{given:,} labelled, {n - given:,} unlabelled")


def _prediction(fit: FitResult, step: Any, query: Floats) -> Prediction:
    if hasattr(step, "fitted"):
        scores = fit.run.algorithm.model.scores(step.fitted, query[None])[0]
        found = score_prediction(scores, "the score of this round’s classifier")
    else:
        beliefs = average_beliefs(step.F, nearest(query[None], step.X, len(step.neighbours)).rows.T)[:, 0]
        rule = "F = (Σ_{j ∈ N(x)} F_{j}) / r;  predict the class with the largest F"
        if not beliefs.any():
            return Prediction(None, "no label has reached the neighbours", rule)
        winner, line = choice("k", beliefs)
        found = Prediction(
            winner, f"the neighbours’ mean probability number {winner + 1} is the largest", rule, line
        )
    return found._replace(value=np.asarray(fit.run.classes)[found.value])


def _scene(
    fit: FitResult,
    layers: Sequence[Layer],
    labels: Ints,
    alone_title: str,
    alone_field: Field,
    rounds: Sequence[int],
    accuracy: Sequence[float],
    captions: Sequence[Caption],
) -> Scene:
    problem, palette = fit.problem, _palette(fit)
    given = problem.y != UNLABELLED
    wrong = given & (problem.y != problem.y_test)

    def labelled(size: float) -> list[Layer]:
        return [
            dots(problem.X[wrong], color=ACCENT, hollow=True, size=1.7 * size),
            dots(
                problem.X[given],
                color=palette[labels[0, given]],
                size=size,
                outline=INK,
                rows=np.flatnonzero(given),
            ),
        ]

    legend = class_keys(problem)
    legend += [Key("no label", MUTED), Key("given label (large)", INK, "hollow")]
    legend += [Key("wrong label", ACCENT, "hollow")] * bool(wrong.any())
    main = data_panel(
        problem,
        "Using all the points",
        [*layers, training_dots(problem, color=Steps(palette[labels])), *labelled(18)],
        [
            category("Actual class (hidden)", np.where(given & ~wrong, -1, problem.y_test), problem.classes),
            category("Current label", np.asarray(fit.run.classes, dtype=int)[labels], problem.classes),
        ],
        legend=legend,
        note=Steps([f"accuracy {percent(share)}" for share in accuracy]),
        click="reveal",
    )
    main = with_query(main, fit, [fit.run.steps[fit.run.indices.index(i)] for i in rounds], _prediction)
    baseline = hidden_accuracy(fit, predicted := supervised_predictions(fit))
    few = stratified_sample(problem.y_test, MAX_BESIDE)
    beside = data_panel(
        problem,
        alone_title,
        [
            alone_field,
            dots(
                problem.X[few],
                color=palette[predicted[few]],
                size=0.6 * marker_size(len(few)),
                rows=np.arange(len(problem.X))[few],
            ),
            *labelled(12),
        ],
        note=f"accuracy {percent(baseline)}",
        click="reveal",
        drawable=False,
    )
    curves = [
        Curve("all points", rounds, 100 * np.array(accuracy), ACCENT),
        Curve("given labels only", rounds, np.full(len(rounds), 100 * baseline), MUTED, "dash"),
    ]
    low = 10 * np.floor(10 * min(*accuracy, baseline, 0.89))
    curve = curve_panel("Accuracy on hidden labels", "Round", curves, y=Axis("%", low - 3, 103))
    by_round = dict(zip(fit.run.indices, fit.run.steps, strict=True))
    return Scene(
        [main, beside, curve], captions, rounds, "Round", run_steps=[by_round[number] for number in rounds]
    )


def accuracies(fit: FitResult) -> Score:
    predictions = {
        "given labels only": supervised_predictions(fit),
        "all points": predictions_at(fit, fit.run.final),
    }
    return Score(
        "Accuracy on hidden labels", {name: hidden_accuracy(fit, row) for name, row in predictions.items()}
    )
