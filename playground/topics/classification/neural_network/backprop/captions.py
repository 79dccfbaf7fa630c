"""Each step of the worked example, as a sentence, a rule and the rule with numbers."""

import numpy as np

from playground.algorithms.networks.backpropagation import ACTIVATIONS, is_weight
from playground.scene.panels import Caption
from playground.scene.prediction import rest_note, weighted_sum
from playground.scene.worked import worked
from playground.topics.classification.neural_network.backprop.example import Stage, WorkedExample
from playground.topics.classification.probabilities import MAX_EXPONENT
from playground.wording import num, percent, shortened, vec

# Each activation's name in a formula, and its derivative f′(z).
FORMULAS = {
    "tanh": ("tanh", "1 − a²"),
    "relu": ("ReLU", "1 if z > 0, else 0"),
    "logistic": ("σ", "a (1 − a)"),
    "identity": ("f", "1"),
}
SMALLEST_LOSS = 1e-6  # below it, the probability would need too many digits


def caption(example: WorkedExample, stage: Stage) -> Caption:
    output = example.is_output(stage.layer)
    write = {
        "inputs": _inputs,
        "forward": _output if output else _hidden,
        "loss": _loss,
        "delta": _output_delta if output else _hidden_delta,
        "edge": _edge,
        "update": _update,
        "result": _result,
    }
    return write[stage.kind](example, stage)


def _actual_class(example: WorkedExample) -> str:
    return shortened(example.problem.classes[example.problem.y[example.row]])


def _inputs(example: WorkedExample, stage: Stage) -> Caption:
    problem = example.problem
    sentence = f"Point {problem.row_number(example.row)}"
    sentence += "" if problem.regression else f", of class {_actual_class(example)},"
    sentence += " enters the network. The weights w and biases b still have their random starting values."
    if example.reduced:
        sentence += " A small network is used, so that all its numbers fit."
    line = f"({', '.join(example.names[0])}) = {vec(example.before.inputs)}"
    return Caption(sentence, "the inputs" + ", standardised" * problem.standardized, line)


def _weighted_sum(example: WorkedExample, stage: Stage) -> tuple[str, str]:
    """The rule for the neuron's z, and its worked line."""
    W, b = example.before.layers[stage.layer]
    inputs = example.values(example.before)[stage.layer]
    _, line = weighted_sum(W[:, stage.neuron], inputs, b[stage.neuron])
    rule = f"z = b + Σ w × {'a' if stage.layer else 'x'}{rest_note(len(inputs))}"
    return rule, f"z = {line}"


def _hidden(example: WorkedExample, stage: Stage) -> Caption:
    rule, line = _weighted_sum(example, stage)
    a, (f, _) = num(example.before.a[stage.layer][stage.neuron], 3), FORMULAS[example.network.activation]
    return Caption(
        f"Forward pass: neuron {example.names[stage.layer + 1][stage.neuron]} multiplies each input by its "
        f"weight, and adds the results to its bias. The activation function turns this sum z into a = {a}.",
        f"{rule};  a = {f}(z)",
        f"{line};  a = {a}",
    )


def _output(example: WorkedExample, stage: Stage) -> Caption:
    rule, line = _weighted_sum(example, stage)
    p, classes = example.values(example.before)[-1][stage.neuron], example.problem.classes
    sentence = f"Forward pass: the output neuron {example.names[-1][stage.neuron]} computes its sum z"
    if example.problem.regression:
        return Caption(f"{sentence}. This is the prediction, in standardised units.", rule, line)
    if example.sizes[-1] > 1:
        return Caption(f"{sentence}, the score of class {shortened(classes[stage.neuron])}.", rule, line)
    return Caption(
        f"{sentence}. The sigmoid function σ turns z into the probability p of class "
        f"{shortened(classes[1])}, which is {percent(p)}.",
        f"{rule};  p = σ(z)",
        f"{line};  p = {num(p, 3)}",
    )


def _loss(example: WorkedExample, stage: Stage) -> Caption:
    loss, targets = example.before.loss, example.targets
    if example.problem.regression:
        return Caption(
            f"The loss L measures how wrong the prediction is. The actual value is y = {num(targets[0], 3)}, "
            "in standardised units.",
            "L = ½ (z − y)²",
            "L = " + worked("½ ({} − {})²", example.before.z[-1][0], targets[0], equals=loss),
        )
    p = float(np.exp(-loss))
    sentence = f"The actual class is {_actual_class(example)}, and the network gives it {percent(p)}."
    sentence += " The loss L measures this error: the lower that probability, the larger the loss."
    if len(targets) > 1:
        sentence = f"Softmax turns the scores into probabilities. {sentence}"
        rule = f"p = softmax(z);  L = −ln(p_{{{targets.argmax() + 1}}})"
    else:
        rule = "y = 1, so L = −ln(p)" if targets[0] else "y = 0, so L = −ln(1 − p)"
    line = worked("−ln({})", p, equals=loss) if SMALLEST_LOSS < loss < MAX_EXPONENT else num(loss, 3)
    return Caption(sentence, rule, f"L = {line}")


def _output_delta(example: WorkedExample, stage: Stage) -> Caption:
    k, delta = stage.neuron, example.before.gradients[-1][1]
    return Caption(
        f"Backward pass: δ = ∂L/∂z says how fast the loss changes with a neuron’s sum z. At the output "
        f"{example.names[-1][k]}, it is the prediction minus the actual value y. It is also the gradient of "
        "the bias.",
        f"∂L/∂z = {'z' if example.problem.regression else 'p'} − y",
        "δ = "
        + worked("{} − {}", example.values(example.before)[-1][k], example.targets[k], equals=delta[k]),
    )


def _hidden_delta(example: WorkedExample, stage: Stage) -> Caption:
    found, activation, layer, j = example.before, example.network.activation, stage.layer, stage.neuron
    (W, _), (_, following) = found.layers[layer + 1], found.gradients[layer + 1]
    slope = float(np.ravel(ACTIVATIONS[activation].slope(found.a[layer][[j]]))[0])
    total, line = weighted_sum(W[j], following)
    delta = found.gradients[layer][1][j]
    if len(following) == 1:
        line = "δ = " + worked("{} × {} × {}", W[j, 0], following[0], slope, equals=delta)
    else:
        line += ";  δ = " + worked("{} × {}", total, slope, equals=delta)
    return Caption(
        f"Backward pass: neuron {example.names[layer + 1][j]} takes each δ of the next layer, times the "
        f"weight between them. It multiplies the total by the slope of its activation function, "
        f"f′(z) = {num(slope, 3)}.",
        f"∂L/∂z = (Σ w × ∂L/∂z_{{next}}) × f′(z);  f′(z) = "
        f"{FORMULAS[activation][1]}{rest_note(len(following))}",
        line,
    )


def _edge(example: WorkedExample, stage: Stage) -> Caption:
    _, layer, j, i = stage
    gradients, deltas = example.before.gradients[layer]
    source, target, g = example.names[layer][i], example.names[layer + 1][j], gradients[i, j]
    effect = "A larger weight would " + ("increase" if g > 0 else "reduce" if g < 0 else "not change")
    return Caption(
        f"Chain rule: the gradient g of the weight from {source} to {target} is the δ of {target} times the "
        f"value of {source}. {effect} the loss.",
        f"g = ∂L/∂w = ∂L/∂z × ∂z/∂w;  ∂z/∂w = {'a' if layer else 'x'}",
        "g = " + worked("{} × {}", deltas[j], example.values(example.before)[layer][i], equals=g),
    )


def _update(example: WorkedExample, stage: Stage) -> Caption:
    before, rate = example.before, example.network.learning_rate
    k = np.abs(before.gradient * is_weight(example.sizes)).argmax()
    return Caption(
        "Update: gradient descent moves every weight and bias against its gradient, with the learning rate "
        f"α = {num(rate)}. The numbers are for the weight that moves most.",
        "w ← w − α × g;  b ← b − α × ∂L/∂b",
        "w ← "
        + worked(
            "{} − {} × {}", before.step.theta[k], rate, before.gradient[k], equals=example.after.step.theta[k]
        ),
    )


def _result(example: WorkedExample, stage: Stage) -> Caption:
    before, after = example.before.loss, example.after.loss
    if after < before:
        verdict = "is lower. Training repeats such updates many times, with all the points."
    else:
        verdict = "is higher: the learning rate is too large." if after > before else "is the same."
    return Caption(
        f"The point goes forward again, with the new weights. Its loss {verdict}",
        "the loss before and after the update",
        f"L: {num(before)} → {num(after)}",
    )
