"""scikit-learn has no reinforcement learning. Q-learning is held to value iteration, and that to SciPy."""

from typing import Any

import numpy as np

from playground.algorithms.reinforcement.value_iteration import best_values
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle.check import Check, Measure, Oracle, exactly, judge


def _compare_q_learning(run: Run[Any], fitted: None, X: Floats, y: Any) -> Check:
    agent = run.algorithm
    world, moves = agent.world(X), [move for step in run.steps for move in step.moves]
    outcomes = [[set(ahead[chances > 0].tolist()) for chances in world.chances] for ahead in world.leads_to]
    Q, allowed = np.zeros(world.leads_to.shape), 0
    for s, a, _, _, next_state, *_ in moves:
        allowed += bool(world.live[s]) and next_state in outcomes[s][a]
        target = world.reward[next_state] + agent.gamma * Q[next_state].max()
        Q[s, a] = (1 - agent.learning_rate) * Q[s, a] + agent.learning_rate * target
    best = world.policy_return(best_values(agent, X).argmax(axis=1), agent.gamma)
    measures = [
        Measure("Moves that the map allows", allowed, len(moves), 0),
        Measure("Q, from replaying every move", run.final.Q, Q, 1e-9),
        Measure(
            "The greedy policy’s return",
            world.policy_return(run.final.Q.argmax(axis=1), agent.gamma),
            best,
            1e-6,
        ),
    ]
    if not (measures[0].close and measures[1].close):
        return Check("disagrees", measures)
    if measures[2].close:
        return Check("agrees", measures)
    return Check(
        "not converged",
        measures,
        "Every update is correct, but the agent needs more exploration or episodes.",
    )


Q_LEARNING = Oracle(
    lambda run, X, y: None,
    _compare_q_learning,
    "scikit-learn has no Q-learning. Every recorded move is checked against the map and its update is "
    "recomputed. Then the exact return of the greedy policy is compared with the optimal return, from value "
    "iteration.",
    result=("run.final.Q.max(axis=1).reshape(X.shape)", ""),
    requirements=lambda run, X, y: [exactly("Episodes", len(run.steps) - 1, run.algorithm.n_episodes)],
)


def _compare_value_iteration(run: Run[Any], fitted: None, X: Floats, y: Any) -> Check:
    from scipy.optimize import linprog

    world, n = run.algorithm.world(X), X.size
    P = np.einsum("ad,sdt->sat", world.chances, np.eye(n)[world.leads_to]) * world.live[:, None, None]
    slack = (run.algorithm.gamma * P - np.eye(n)[:, None]).reshape(-1, n)
    solved = linprog(np.ones(n), slack, -(P @ world.reward).ravel(), bounds=(None, None))
    return judge(run, [Measure("Each cell’s value", run.final.Q.max(axis=1), solved.x, 1e-6)])


VALUE_ITERATION = Oracle(
    lambda run, X, y: None,
    _compare_value_iteration,
    "scikit-learn has no value iteration. The optimal values are the smallest ones for which V(s) is at "
    "least the expected r + γV(s′) for every action. SciPy’s `linprog` solves that linear programme.",
    result=Q_LEARNING.result,
)
