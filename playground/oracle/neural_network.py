"""The networks against scikit-learn's MLPClassifier and MLPRegressor."""

from typing import Any

import numpy as np

from playground.algorithms.descent.losses import sigmoid, softmax
from playground.algorithms.networks.architecture import input_features, widths_in
from playground.algorithms.networks.backpropagation import ACTIVATIONS, backward, unpack
from playground.algorithms.networks.neural_network import NetworkStep
from playground.algorithms.run import Run
from playground.arrays import Array, Floats
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly
from playground.oracle.network_training import retrained

SOLVERS: dict[str, dict[str, Any]] = {
    "plain": {"solver": "sgd", "momentum": 0.0},
    "momentum": {"solver": "sgd", "momentum": 0.9, "nesterovs_momentum": False},
    "adam": {"solver": "adam"},
}
LEAP = 1e6  # a step of plain descent this long shows the gradient to full precision
CLIPPED = 15  # beyond this output, scikit-learn's log loss loses digits and is then clipped


def perceptron(run: Run[Any], **arguments: Any) -> Estimator:
    name = "MLPRegressor" if run.classes is None else "MLPClassifier"
    shape = {"hidden_layer_sizes": run.final.sizes[1:-1], "activation": run.algorithm.activation}
    return Estimator(f"sklearn.neural_network.{name}", shape | arguments)


def counterpart(run: Run[Any], X: Floats, y: Any) -> Estimator | None:
    model, epochs = run.algorithm, max(run.final.epoch, 1)
    plain_inputs = np.array_equal(input_features(X, model.features), X)
    if model.optimizer not in SOLVERS or not plain_inputs or run.status == "diverged":
        return None
    network = perceptron(
        run,
        **SOLVERS[model.optimizer],
        learning_rate_init=model.learning_rate,
        batch_size=model.batch(len(X)),
        alpha=model.l2 * model.batch(len(X)),
        max_iter=epochs,
        # No epoch gains this much, so it stops after the last one without warning that it was cut short.
        tol=1e9,
        n_iter_no_change=max(epochs - 2, 1),
        random_state=model.seed,
    )
    if run.classes is not None:
        return network
    scaler = Estimator("sklearn.preprocessing.StandardScaler")
    return Estimator(
        "sklearn.compose.TransformedTargetRegressor", {"regressor": network, "transformer": scaler}
    )


def _measures(run: Run[Any], step: NetworkStep, inputs: Floats, targets: Array, when: str) -> list[Measure]:
    """Both sides' two passes through the same weights."""
    model, task = run.algorithm, step.task
    layers, values = unpack(step.theta, step.sizes), model.values(step, inputs)
    z = values[-1]
    outputs = z if task.scaler else softmax(z) if task.n_outputs > 1 else sigmoid(z)
    gradient = backward(
        layers, ACTIVATIONS[model.activation], values, task.loss.derivative(z, targets) / len(z)
    )

    theirs = perceptron(run, **SOLVERS["plain"], alpha=0, batch_size=len(z), learning_rate_init=LEAP).build()
    classes = {} if task.scaler else {"classes": np.unique(targets)}
    theirs.partial_fit(0 * inputs, targets.ravel(), **classes)  # only to make its layers
    for W, b, (our_W, our_b) in zip(theirs.coefs_, theirs.intercepts_, layers, strict=True):
        W[:], b[:] = our_W, our_b
    predicted = theirs.predict(inputs)[:, None] if task.scaler else theirs.predict_proba(inputs)
    theirs.partial_fit(inputs, targets.ravel())
    moved = np.concatenate([np.append(W, b) for W, b in zip(theirs.coefs_, theirs.intercepts_, strict=True)])
    measures = [
        Measure(f"Outputs {when}", outputs, predicted[:, -task.n_outputs :], 1e-9),
        Measure(f"Gradient {when}", gradient, (step.theta - moved) / LEAP, 1e-6),
        Measure(f"Loss {when}", step.mean_loss, theirs.loss_, 1e-6),
    ]
    if not measures[-1].close and not task.scaler and np.abs(z).max() > CLIPPED:
        from scipy.special import log_softmax

        logits = z if task.n_outputs > 1 else np.column_stack([0 * z, z])
        unclipped = -log_softmax(logits, axis=1)[np.arange(len(z)), targets.ravel()].mean()
        measures[-1] = Measure(f"Loss {when}, by SciPy", step.mean_loss, unclipped, 1e-6)
    return measures


def compare(run: Run[Any], fitted: Any, X: Floats, y: Any) -> Check:
    inputs, task = input_features(X, run.algorithm.features), run.final.task
    targets = task.targets(
        np.asarray(y, dtype=float) if task.scaler else np.unique(y, return_inverse=True)[1]
    )
    weights, remark = retrained(run, inputs, targets)
    measures = [
        weights,
        *_measures(run, run.steps[0], inputs, targets, "at the start"),
        *_measures(run, run.final, inputs, targets, "at the end"),
    ]
    if fitted is not None:
        loss = getattr(fitted, "regressor_", fitted).loss_
        remark = f"From its own random start, scikit-learn’s training ends at a cost of {loss:.3g}. {remark}"
    return Check(
        "agrees" if all(measure.close for measure in measures) else "disagrees", measures, remark.strip()
    )


def requirements(run: Run[Any], X: Floats, y: Any) -> list[Measure]:
    model = run.algorithm
    sizes = (input_features(X, model.features).shape[1], *widths_in(model.hidden_layer_sizes))
    return [
        exactly("Inputs, and neurons per hidden layer", run.final.sizes[:-1], sizes),
        exactly("Trained or diverged (1 is yes)", run.final.epoch > 0 or run.status == "diverged", True),
        exactly("All weights are numbers (1 is yes)", np.isfinite(run.final.theta).all(), True),
    ]


ORACLE = Oracle(
    counterpart,
    compare,
    "Different random starting weights lead to different results. So scikit-learn’s network is given "
    "this run’s first and last weights, and must find the same outputs, loss and gradient. The training is "
    "then repeated from this run’s start, with separately written update rules. scikit-learn’s `alpha` is λ "
    "times the batch size. It has no AdaGrad or RMSprop. Its stopping rule (`tol` and `n_iter_no_change`) "
    "is set to run exactly as many epochs as this run.",
    result=(
        "np.mean((run.predict(X) - y) ** 2 if run.classes is None else run.predict(X) != y)",
        "np.mean((model.predict(X) - y) ** 2 if run.classes is None else model.predict(X) != y)",
    ),
    requirements=requirements,
)
