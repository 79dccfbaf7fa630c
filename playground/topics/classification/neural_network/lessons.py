"""The lessons of the neural network page."""

from collections.abc import Sequence

import numpy as np

from playground.data.source import generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.classification.neural_network.backprop.example import WorkedExample
from playground.topics.classification.neural_network.views import TrainingHistory
from playground.wording import num, percent


def _accuracy(fit: FitResult, part: str = "test") -> float:
    return float(TrainingHistory(fit).quality[part][-1])


def xor(fits: Sequence[FitResult]) -> Finding:
    flat, deep = (_accuracy(fit, "training") for fit in fits)
    return Finding(
        flat < 0.75 and deep > 0.97,
        "With no hidden layer, the boundary is one straight line, and the training accuracy is "
        f"{percent(flat)}. With a hidden layer it is {percent(deep)}: each hidden neuron makes its own line, "
        "and the output neuron combines them.",
    )


def still_linear(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    X, run = fit.problem.X, fit.run
    z, design = run.algorithm.scores(run.final, X), np.column_stack([X, np.ones(len(X))])
    w = np.linalg.lstsq(design, z)[0]
    return Finding(
        bool(np.allclose(design @ w, z, atol=1e-9)),
        f"The {len(run.final.theta)} parameters act like only three: z = w·x + b with w = ({num(w[0], 2)}, "
        f"{num(w[1], 2)}) and b = {num(w[2], 2)}. A linear function of linear functions is still linear, so "
        f"the training accuracy is only {percent(_accuracy(fit, 'training'))}.",
    )


def spiral(fits: Sequence[FitResult]) -> Finding:
    history = TrainingHistory(fits[0])
    training, test = history.quality["training"], history.quality["test"]
    return Finding(
        training[-1] > 0.99 and test[-1] > 0.97,
        f"The training accuracy passed 95% at epoch {history.epochs[np.argmax(training > 0.95)]} and ends at "
        f"{percent(training[-1])}. The test accuracy is {percent(test[-1])}. The first layer makes only "
        "straight boundaries. Each later layer combines the shapes of the layer before it.",
    )


def overfitting(fits: Sequence[FitResult]) -> Finding:
    free, held = map(TrainingHistory, fits)
    test, best = free.loss["test"], int(free.loss["test"].argmin())
    return Finding(
        test[-1] > 2 * max(test[best], held.loss["test"][-1])
        and free.loss["training"][-1] < held.loss["training"][-1],
        f"In Run 1, the test loss was lowest in epoch {free.epochs[best]}, at {num(test[best], 2)}. It then "
        f"rose to {num(test[-1], 2)}, because the network memorised the wrong labels. In Run 2, the penalty "
        f"keeps the boundary smooth, and the test loss ends at {num(held.loss['test'][-1], 2)}.",
    )


def hinges(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    errors, neurons = TrainingHistory(fit).quality["test"], fit.run.final.sizes[1]
    return Finding(
        errors[-1] < errors[0] / 3,
        f"The output of each of the {neurons} neurons is flat on one side of a corner, and a straight slope "
        f"on the other. Their weighted sum is made of straight pieces, with at most {neurons} corners. "
        f"Training reduced the test RMSE from {num(errors[0], 2)} to {num(errors[-1], 2)}.",
    )


def one_update(fits: Sequence[FitResult]) -> Finding:
    example = WorkedExample(fits[0])
    before, after = example.before, example.after
    return Finding(
        after.loss < 0.8 * before.loss,
        f"One backward pass gave the gradients of all {len(before.gradient)} weights and biases. Each one "
        f"moved against its gradient, and the point’s loss fell from {num(before.loss, 3)} to "
        f"{num(after.loss, 3)}. Each hidden neuron reused the δ of the output, so nothing was computed "
        "twice.",
    )


XOR = generated("xor", noise=0.05)
RINGS = generated("circles", n=300, noise=0.25)
MISLABELLED = generated("blobs", n=150, noise=0.4, label_noise=0.15)
LARGE = {"hidden_layer_sizes": "8, 8", "max_iter": 400, "test_share": 0.5, "learning_rate": 0.03}

LESSONS = {
    "xor": Lesson(
        "XOR needs a hidden layer",
        Setup(XOR, settings={"hidden_layer_sizes": "4", "learning_rate": 0.03, "seed": 0}),
        against=Setup(XOR, settings={"hidden_layer_sizes": "", "learning_rate": 0.03, "seed": 0}),
        view="output",
        panels="1,2,3",
        predict="Run 1 has no hidden layer. Run 2 has four hidden neurons. Can Run 1 learn XOR?",
        watch="The shape of each boundary, and where each loss stops falling.",
        explain=xor,
        next_try="Remove the hidden layer of Run 2, and add the input feature x₁x₂ under “More settings”.",
    ),
    "backprop": Lesson(
        "Backpropagation, step by step",
        Setup(RINGS, settings={"hidden_layer_sizes": "2", "learning_rate": 0.3, "optimizer": "plain"}),
        view="backprop",
        predict="A weight has a positive gradient. To reduce the loss, should the weight go up or down?",
        watch="Values go from left to right, and then gradients go from right to left.",
        explain=one_update,
        next_try="Drag the ring to a point that is already classified correctly. Are the gradients smaller?",
    ),
    "linear": Lesson(
        "Linear activations stay linear",
        Setup(RINGS, settings={"hidden_layer_sizes": "5, 5, 5", "activation": "identity", "max_iter": 50}),
        predict="This network has three hidden layers, but a linear activation function. Can it learn a "
        "circle?",
        watch="The box of each neuron. Does any of them show a curved boundary?",
        explain=still_linear,
        next_try="Change the activation function to ReLU.",
    ),
    "spiral": Lesson(
        "The spiral",
        Setup(
            generated("spirals", n=500, noise=0.1),
            settings={"hidden_layer_sizes": "8, 8, 6", "max_iter": 200, "seed": 0},
        ),
        predict="The inputs are only x₁ and x₂. Which part of the spiral will be learnt first?",
        watch="The neurons’ boxes: straight boundaries in the first layer, and curved ones in later layers.",
        explain=spiral,
        next_try="Click the two sine inputs to add them. How many neurons can you now remove?",
    ),
    "overfitting": Lesson(
        "Overfitting",
        Setup(MISLABELLED, settings=LARGE | {"l2": 0.03}),
        against=Setup(MISLABELLED, settings=LARGE),
        view="output",
        panels="1,2,3",
        predict="Some labels are wrong. Run 2 has an L2 penalty on large weights, and Run 1 has none. Which "
        "does better on the hollow test points?",
        watch="In Run 1, the gap between training loss and test loss, and the small regions around single "
        "points.",
        explain=overfitting,
        next_try="Go back to the epoch where the test loss of Run 1 is lowest. Stopping there is called "
        "early stopping.",
    ),
    "hinges": Lesson(
        "A curve from ReLU neurons",
        Setup(
            generated("sine", noise=0.05),
            "regress",
            {"hidden_layer_sizes": "6", "activation": "relu", "max_iter": 200},
        ),
        predict="A ReLU neuron gives 0 on one side and a straight slope on the other. Can six of them fit a "
        "sine wave?",
        watch="The corner in each small curve, and the same corner in the output.",
        explain=hinges,
        next_try="Remove neurons until the fit is poor. Then try tanh.",
    ),
}
