"""The return that a run's policy earns, beside the best one."""

from playground.algorithms.reinforcement import world
from playground.algorithms.reinforcement.value_iteration import best_values
from playground.data.ties import first_max
from playground.experiments.topic import Score
from playground.scene.fit_result import FitResult


def world_of(fit: FitResult) -> world.World:
    return fit.run.algorithm.world(fit.problem.X)


def returns(fit: FitResult) -> Score:
    agent, rules = fit.run.algorithm, world_of(fit)
    tables = {"best": best_values(agent, fit.problem.X), "greedy policy": fit.run.final.Q}
    return Score(
        "Return", {name: rules.policy_return(first_max(Q), agent.gamma) for name, Q in tables.items()}
    )
