"""Who leads the race, and one racer's update with this step's numbers."""

from collections.abc import Sequence

import numpy as np

from playground.algorithms.descent.race import ADAPTIVE, RACERS, RaceStep
from playground.algorithms.run import Run
from playground.scene.panels import Caption
from playground.scene.worked import worked
from playground.topics.regression.landscape import cost_change
from playground.wording import count, num, vec

RULES = {
    "plain": "θ ← θ − α g",
    "sgd": "θ ← θ − α g,  g from one random point",
    "momentum": "m ← β m + g,  θ ← θ − α m",
    "adagrad": "v ← v + g²,  θ ← θ − (η / √v) g",
    "rmsprop": "v ← 0.9 v + 0.1 g²,  θ ← θ − (η / √v) g",
    "adam": "m, v ← corrected means of g, g²;  θ ← θ − (η / √v) m",
}


def race_caption(run: Run[RaceStep], t: int, followed: int, shown: Sequence[int]) -> Caption:
    step, labels = run.steps[t], list(RACERS.values())
    racer = list(RACERS)[followed]
    if t == 0:
        return Caption(
            f"Every optimiser starts at {vec(step.thetas[0])}, where the cost is {num(step.costs[0])}. "
            "Click the plot to choose another start.",
            RULES[racer],
            f"θ = {vec(step.thetas[0])}",
        )
    costs, g = step.costs.tolist(), step.gradients[followed].tolist()
    lead = _lead({labels[i]: costs[i] for i in shown if not step.diverged[i]})
    if step.diverged[followed]:
        return Caption(f"Step {t}: {labels[followed]} has diverged, so it has stopped.{lead}", RULES[racer])

    before, state = run.steps[t - 1], step.states[followed]
    if racer in ADAPTIVE:
        # An axis that has had no gradient has no step size yet.
        rate = np.where(state.v > 0, state.rate, 0)
        direction = (before.thetas[followed] - step.thetas[followed]) / state.rate
    else:
        rate, direction = state.rate, np.asarray(state.m if racer == "momentum" else g)
    change = cost_change(before.costs[followed], costs[followed])
    return Caption(
        f"Step {t}: for {labels[followed]}, the gradient is g = {vec(g, 2)} and the cost {change}.{lead}",
        RULES[racer],
        "Δθ = " + worked("−{} × {}", rate, direction, equals=-rate * direction, digits=2),
    )


def _lead(costs: dict[str, float]) -> str:
    """Costs that print the same are level."""
    if len(costs) < 2:
        return ""
    lowest = num(min(costs.values()))
    *others, last = (name for name, cost in costs.items() if num(cost) == lowest)
    if len(others) + 1 == len(costs) > 2:
        return f" All {len(costs)} optimisers have the same cost."
    return (
        f" {', '.join(others)} and {last} have the lowest cost."
        if others
        else f" {last} has the lowest cost."
    )


def race_ending(run: Run[RaceStep], shown: Sequence[int]) -> str:
    """The run's own reason speaks of every racer, and this only of those that are drawn."""
    race, final = run.algorithm, run.final
    out = final.diverged & np.isin(np.arange(len(RACERS)), shown)
    if out.any():
        return str(race.divergence_message(out))
    if not final.diverged.any():
        return run.reason
    if run.indices[-1] < race.max_iter:
        return "The gradient is now almost 0 for every optimiser shown."
    return f"The run stops after {count(race.max_iter, 'step')}."
