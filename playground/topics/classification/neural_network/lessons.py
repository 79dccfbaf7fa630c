"""The lessons of the neural network page."""

from collections.abc import Sequence

import numpy as np

from playground.data.source import generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.classification.neural_network.views import TrainingHistory
from playground.wording import num, percent


def _accuracy(fit: FitResult, part: str = "test") -> float:
    return float(TrainingHistory(fit).quality[part][-1])


def xor(fits: Sequence[FitResult]) -> Finding:
    flat, deep = (_accuracy(fit, "training") for fit in fits)
    return Finding(
        flat < 0.75 and deep > 0.97,
        f"With no hidden layer the boundary is one straight line, and {percent(flat)} of the training points "
        "are right. Each hidden neuron draws a line of its own, and the output combines them: "
        f"{percent(deep)}.",
    )


def still_linear(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    X, run = fit.problem.X, fit.run
    z, design = run.algorithm.scores(run.final, X), np.column_stack([X, np.ones(len(X))])
    w = np.linalg.lstsq(design, z)[0]
    return Finding(
        bool(np.allclose(design @ w, z, atol=1e-9)),
        f"All {len(run.final.theta)} parameters amount to three: z = w·x + b with w = ({num(w[0], 2)}, "
        f"{num(w[1], 2)}) and b = {num(w[2], 2)}. A linear function of linear functions is linear, so only "
        f"{percent(_accuracy(fit, 'training'))} of the training points are right.",
    )


def spiral(fits: Sequence[FitResult]) -> Finding:
    history = TrainingHistory(fits[0])
    training, test = history.quality["training"], history.quality["test"]
    return Finding(
        training[-1] > 0.99 and test[-1] > 0.97,
        f"It passed 95% at epoch {history.epochs[np.argmax(training > 0.95)]} and ends with "
        f"{percent(training[-1])} of training and {percent(test[-1])} of test points right. The first layer "
        "draws only straight edges; each later one bends and joins the shapes before it.",
    )


def overfitting(fits: Sequence[FitResult]) -> Finding:
    free, held = map(TrainingHistory, fits)
    test, best = free.loss["test"], int(free.loss["test"].argmin())
    return Finding(
        test[-1] > 2 * max(test[best], held.loss["test"][-1])
        and free.loss["training"][-1] < held.loss["training"][-1],
        f"A’s test loss was lowest in epoch {free.epochs[best]}, at {num(test[best], 2)}, then rose to "
        f"{num(test[-1], 2)} as it learnt the wrong labels by heart. The penalty makes such islands too "
        f"costly for B, whose test loss ends at {num(held.loss['test'][-1], 2)}.",
    )


def hinges(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    errors, neurons = TrainingHistory(fit).quality["test"], fit.run.final.sizes[1]
    return Finding(
        errors[-1] < errors[0] / 3,
        f"Each of the {neurons} neurons is a hinge: flat, then a straight slope. Their weighted sum is a "
        f"chain of straight pieces with at most {neurons} corners, which took the test RMSE from "
        f"{num(errors[0], 2)} to {num(errors[-1], 2)}.",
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
        predict="A wires the inputs straight to the output; B has four hidden neurons. Can A learn XOR?",
        watch="The shape of each boundary, and where each loss levels off.",
        explain=xor,
        next_try="In the Network view, remove B’s hidden layer and switch on the input x₁x₂.",
    ),
    "linear": Lesson(
        "Linear activations stay linear",
        Setup(RINGS, settings={"hidden_layer_sizes": "5, 5, 5", "activation": "identity", "max_iter": 50}),
        predict="Three hidden layers, but no bend in any neuron. Can they draw a ring?",
        watch="The small maps: does any layer hold more than a straight ramp?",
        explain=still_linear,
        next_try="Change the activation to ReLU.",
    ),
    "spiral": Lesson(
        "The spiral",
        Setup(
            generated("spirals", n=500, noise=0.1),
            settings={"hidden_layer_sizes": "8, 8, 6", "max_iter": 200, "seed": 0},
        ),
        predict="The inputs are only x₁ and x₂. Which part of the spiral will be learnt first?",
        watch="The maps, from straight edges on the left to curls on the right.",
        explain=spiral,
        next_try="Try plain descent. Or switch on the sine inputs, and see how few neurons will do.",
    ),
    "overfitting": Lesson(
        "Overfitting",
        Setup(MISLABELLED, settings=LARGE | {"l2": 0.03}),
        against=Setup(MISLABELLED, settings=LARGE),
        view="output",
        panels="1,2,3",
        predict="Some labels are wrong. B pays a penalty for large weights, and A does not. Which does "
        "better on the hollow test points?",
        watch="A’s two losses as they part, and the islands that it draws.",
        explain=overfitting,
        next_try="Scrub back to A’s lowest test loss: stopping early is a remedy too.",
    ),
    "hinges": Lesson(
        "A curve from hinges",
        Setup(
            generated("sine", noise=0.05),
            "regress",
            {"hidden_layer_sizes": "6", "activation": "relu", "max_iter": 200},
        ),
        predict="Each ReLU neuron is flat and then straight. What will six of them make of a sine wave?",
        watch="The corner in each small curve, and the same corner in the output.",
        explain=hinges,
        next_try="Remove neurons until the fit breaks. Then try tanh.",
    ),
}
