"""What each step of an SVM run did, in words and in symbols."""

import numpy as np

from playground.algorithms.svm.svm import SVMStep
from playground.scene.panels import Caption, LazyCaptions
from playground.scene.units import in_model_units
from playground.scene.worked import worked
from playground.topics.support_vectors.svm.frames import PairSteps, SVMFrames
from playground.wording import count, num, percent, vec


def captions(frames: SVMFrames) -> LazyCaptions:
    updates = [(pair_steps, at) for pair_steps in frames.by_pair for at in range(len(pair_steps.steps))]
    last = _votes if frames.voting else _result
    return LazyCaptions(
        len(updates) + 1, lambda t: _caption(frames, *updates[t]) if t < len(updates) else last(frames)
    )


def _caption(frames: SVMFrames, pair_steps: PairSteps, at: int) -> Caption:
    step, names = pair_steps.steps[at], frames.fit.problem.classes
    lead = f"{names[pair_steps.pair[0]]} against {names[pair_steps.pair[1]]}. " if frames.voting else ""
    if not (update := step.update):
        return Caption(
            f"{lead}Every multiplier α starts at 0, so there is no boundary yet. "
            "Sequential minimal optimisation (SMO) changes two of them in each update.",
            "D(α) = Σ α_{i} − ½ ΣΣ α_{i}α_{j} y_{i}y_{j} K(x_{i}, x_{j})",
            "α = 0, so D = 0",
        )
    i, j = frames.fit.problem.row_number(pair_steps.rows[[update.i, update.j]])
    free_move = update.slope / update.curvature if update.curvature > 0 else np.inf
    clipped = update.delta < free_move * (1 - 1e-9)
    rise = f"from {num(SVMStep(step.problem, step.iteration - 1).dual)} to {num(step.dual)}"
    moved = f"changes the α of points {i} and {j} by {num(update.delta, 3)}"
    if update.newton or update.doubled:
        moved += f", then adjusts {len(update.newton[0])} α together" if update.newton else ""
        moved += ", then doubles every α" * update.doubled
    elif clipped and 0 in (update.alpha_i, update.alpha_j):
        moved += f", so that point {j if update.alpha_i else i} has α = 0"
    elif clipped:
        moved += ", so that one reaches the limit C"
    support = count(np.count_nonzero(pair_steps.solutions.alpha[at]), "support vector")
    if not clipped:
        delta = worked("{} / {}", update.slope, update.curvature, equals=update.delta)
    elif update.curvature > 0:
        delta = worked("min({} / {}, {})", update.slope, update.curvature, update.delta, equals=update.delta)
    else:  # the dual has no peak in this direction
        delta = f"room = {num(update.delta, 3)}"
    return Caption(
        f"{lead}Update {step.iteration:,} {moved}. The dual objective rises {rise}, with {support}.",
        "δ = min((g_{i} − g_{j}) / η, room);  α_{i} += y_{i}δ,  α_{j} −= y_{j}δ",
        f"δ = {delta};  α_{{{i}}} = {num(update.alpha_i, 3)},  α_{{{j}}} = {num(update.alpha_j, 3)}",
    )


def _result(frames: SVMFrames) -> Caption:
    problem, solutions = frames.fit.problem, frames.by_pair[0].solutions
    b, width = solutions.b[-1], solutions.width[-1]
    if frames.fit.run.status == "infeasible":
        return Caption(
            f"The dual objective has reached {num(frames.dual[-1])}, and it has no maximum.",
            "y_{i} f(x_{i}) ≥ 1 for every i",
            "no w and b achieve this",
        )
    _, on, inside, wrong = np.bincount(frames.roles[-1], minlength=4)
    support = count(on + inside + wrong, "support vector")
    sentence = (
        f"The SVM has {support}: {on:,} on the margin, {inside:,} inside it and {wrong:,} misclassified."
    )
    if frames.fit.run.status == "capped":  # α says where a point lies only at the optimum
        sentence = f"The SVM has {support} so far."
    margin = f", 2/‖w‖ = {num(width, 3)}" if solutions.problem.kernel.is_mercer else ""
    if solutions.problem.kernel.name != "linear":
        rule = "f(x) = Σ α_{i}y_{i} K(x_{i}, x) + b"
        return Caption(
            sentence, rule, in_model_units(problem, f"{on + inside + wrong:,} terms, b = {num(b, 3)}{margin}")
        )
    w = solutions.w[-1]
    if problem.standardized:
        own = w / problem.scaler.scale
        sentence += f" In the data’s own units w = {vec(own)}, b = {num(b - own @ problem.scaler.offset, 3)}."
    return Caption(
        sentence,
        "w = Σ α_{i}y_{i}x_{i},  f(x) = w·x + b",
        in_model_units(problem, f"w = {vec(w)}, b = {num(b, 3)}{margin}"),
    )


def _votes(frames: SVMFrames) -> Caption:
    k = len(frames.fit.problem.classes)
    right = frames.accuracy["training"][-1]
    return Caption(
        f"The class with the most votes is predicted. The training accuracy is {percent(right)}."
        if np.isfinite(right)
        else "A vote needs a classifier for every pair of classes.",
        "k(k − 1) / 2 classifiers for k classes",
        worked("{} × {} / 2", k, k - 1, equals=len(frames.by_pair)),
    )
