"""A network's training, epoch by epoch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from playground.algorithms.networks.architecture import input_features
from playground.algorithms.networks.backpropagation import is_weight
from playground.algorithms.networks.neural_network import NetworkStep
from playground.algorithms.run import thin
from playground.arrays import Floats
from playground.evaluation.metrics import accuracy, rmse
from playground.scene.colors import PART_COLORS
from playground.scene.curves import axis_around, curve_panel
from playground.scene.facts import field_reading
from playground.scene.fields import Grid, class_field, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Steps
from playground.scene.panels import Caption, Curve, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points
from playground.scene.prediction import with_query
from playground.scene.worked import worked
from playground.topics.classification.neural_network.asking import network_prediction, point_facts
from playground.topics.classification.neural_network.diagram import network_panel
from playground.wording import count, num, percent

RULES = {
    "plain": "θ ← θ − α g;  g = ∂J/∂θ",
    "momentum": "m ← 0.9 m + ∂J/∂θ;  θ ← θ − α m",
    "adagrad": "θ ← θ − α g / √v;  g = ∂J/∂θ;  v = Σ g²",
    "rmsprop": "θ ← θ − α g / √v;  g = ∂J/∂θ;  v ≈ mean g²",
    "adam": "θ ← θ − α m / √v;  m ≈ mean g;  v ≈ mean g²;  g = ∂J/∂θ",
}


class TrainingHistory:
    """The steps worth showing, with the loss and the accuracy (or RMSE) of each on each part of the data."""

    def __init__(self, fit: FitResult) -> None:
        problem, run = fit.problem, fit.run
        self.steps: list[NetworkStep] = [run.steps[i] for i in thin(len(run.steps))]
        self.epochs = [step.epoch for step in self.steps]
        self.loss: dict[str, Floats] = {}
        self.quality: dict[str, Floats] = {}
        self.outputs: list[Floats] = []
        task = run.final.task
        for part, X, y in problem.parts:
            outputs, targets = _outputs(fit, self.steps, X), task.targets(y)
            self.outputs.append(outputs)
            self.loss[part] = np.array([task.loss.value(z, targets).mean() for z in outputs])
            if task.scaler:
                self.quality[part] = np.array([rmse(y, task.scaler.undo(z[:, 0])) for z in outputs])
            else:
                answers = outputs.argmax(axis=2) if task.n_outputs > 1 else outputs[..., 0] > 0
                self.quality[part] = np.array([accuracy(y, answer) for answer in answers])


def _outputs(fit: FitResult, steps: Sequence[NetworkStep], X: Floats) -> Floats:
    """z as (steps, points, outputs)."""
    model = fit.run.algorithm
    inputs = input_features(X, model.features)
    return np.array([model.values(step, inputs)[-1] for step in steps])


def network_scene(fit: FitResult) -> Scene:
    history = TrainingHistory(fit)
    diagram, enlarged = network_panel(fit, history.steps)
    panels = [diagram, _output_panel(fit, history, enlarged), _loss_strip(history)]
    return Scene(
        panels,
        _captions(fit, history),
        history.epochs,
        "Epoch",
        layout="pair",
        lead=1,
        run_steps=history.steps,
    )


def output_scene(fit: FitResult) -> Scene:
    history, regression = TrainingHistory(fit), fit.problem.regression
    quality = {part: values if regression else 100 * values for part, values in history.quality.items()}
    panels = [
        _output_panel(fit, history),
        _curves("Loss", history, history.loss, zero=True),
        _curves("RMSE" if regression else "Accuracy, %", history, quality, zero=regression),
    ]
    return Scene(panels, _captions(fit, history), history.epochs, "Epoch", run_steps=history.steps)


def _output_panel(fit: FitResult, history: TrainingHistory, above: Sequence[Layer] = ()) -> Panel:
    problem, task = fit.problem, fit.run.final.task
    layers: list[Layer] = [*data_points(problem)]
    if problem.regression:
        x = np.linspace(*problem.bounds[:2], 160)
        y = task.scaler.undo(_outputs(fit, history.steps, x[:, None])[..., 0])
        layers.append(Lines(x, Steps(y), width=3, label="Output"))
    else:
        grid = Grid(problem.bounds, 56, 40) if above else Grid(problem.bounds)  # small, beside the diagram
        z = _outputs(fit, history.steps, grid.points).clip(-1e30, 1e30)
        # An undecided network's scores are magnified, or rounding them would turn its border into stairs.
        scale = np.clip(np.abs(z).max(axis=(1, 2)), 1e-30, 1)
        z /= scale[:, None, None]
        reading = field_reading("Output z", scale=Steps(scale)) if task.n_outputs == 1 else None
        paint, scores = (class_field, z) if task.n_outputs > 1 else (signed_field, z[..., 0])
        layers.insert(0, paint(grid, scores, problem.palette, tint=(0.02, 0.5), border=1.5, reading=reading))
    part, values = list(history.quality.items())[-1]
    notes = [
        f"{part} RMSE {num(v, 3)}" if problem.regression else f"{part} accuracy {percent(v)}" for v in values
    ]
    facts = point_facts(fit, history.outputs)
    panel = data_panel(
        problem, "Output", [*layers, *above], facts, legend=data_keys(problem), note=Steps(notes)
    )
    return with_query(panel, fit, history.steps, network_prediction)


def _curves(title: str, history: TrainingHistory, series: dict[str, Floats], **options: Any) -> Panel:
    curves = [Curve(part, history.epochs, values, PART_COLORS[part]) for part, values in series.items()]
    notes = [
        ", ".join(f"{part} {num(values[i], 3)}" for part, values in series.items())
        for i in range(len(history.steps))
    ]
    return curve_panel(title, "Epoch", curves, note=Steps(notes), **options)


def _loss_strip(history: TrainingHistory) -> Panel:
    """The panel is low, so its curves are named on the plot and its axis in the title."""
    x = axis_around("", history.epochs, whole=True)
    panel = _curves("Loss by epoch", history, history.loss, zero=True, x=x, legend=())
    names = [
        Labels(
            x.high,
            panel.y.high,
            f"━ {part}",
            color=PART_COLORS[part],
            align="right",
            size=12,
            shift=(-60 * i, 9),
        )
        for i, part in enumerate(reversed(history.loss))
    ]
    return replace(panel, layers=[*panel.layers, *names])


def _captions(fit: FitResult, history: TrainingHistory) -> list[Caption]:
    model, first, n = fit.run.algorithm, history.steps[0], len(fit.problem.X)
    weights = int(is_weight(first.sizes).sum())
    updates = count(-(-n // model.batch(n)), "update")
    captions = [
        Caption(
            f"Start: the {count(weights, 'weight')} and "
            f"{count(len(first.theta) - weights, 'bias', 'biases')} are random, so the network has learnt "
            f"nothing yet. The training loss is {num(first.mean_loss, 3)}.",
            "a ← f(aW + b), layer by layer",
            f"layer sizes {' → '.join(map(str, first.sizes))};  loss = {num(first.mean_loss, 3)}",
        )
    ]
    for i, step in enumerate(history.steps[1:], 1):
        last = history.steps[i - 1]
        since = "" if last.epoch == step.epoch - 1 else f" since epoch {last.epoch:,}"
        test = f" The test loss is {num(history.loss['test'][i], 3)}." if "test" in history.loss else ""
        j = np.abs(step.theta - step.before).argmax()
        direction = (step.before[j] - step.theta[j]) / model.learning_rate
        move = worked(
            "{} − {} × {}", step.before[j], model.learning_rate, direction, equals=step.theta[j], digits=5
        )
        captions.append(
            Caption(
                f"Epoch {step.epoch:,}: {updates} of the weights, each from "
                f"{count(model.batch(n), 'point')}. The training loss went from {num(last.mean_loss, 3)} to "
                f"{num(step.mean_loss, 3)}{since}.{test}",
                RULES[model.optimizer],
                f"largest change: {move}",
            )
        )
    return captions
