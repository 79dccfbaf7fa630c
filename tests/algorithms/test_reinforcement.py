import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.algorithms.reinforcement.maps import painted, read_map
from playground.algorithms.reinforcement.value_iteration import best_values
from playground.algorithms.reinforcement.world import PIT, START
from playground.oracle.reinforcement import Q_LEARNING, VALUE_ITERATION
from playground.topics.other_learning.reinforcement import MEADOW

RIGHT = 1


def random_world(seed):
    rng = np.random.default_rng(seed)
    X = rng.choice(5, rng.integers(1, 6, 2), p=[0.65, 0.14, 0.07, 0.07, 0.07]).astype(float)
    X.flat[rng.integers(X.size)] = START
    return X


worlds = st.builds(random_world, st.integers(0, 10_000))
rules = st.fixed_dictionaries(
    {
        "gamma": st.sampled_from([0, 0.5, 0.9]),
        "move_cost": st.sampled_from([0, 0.5]),
        "slip": st.sampled_from([0, 0.3]),
    }
)


def test_q_learning_by_hand():
    run = pg.QLearning(epsilon=0, learning_rate=0.5, gamma=0.9, n_episodes=3).fit(read_map("SG"))
    assert [step.Q[0, RIGHT] for step in run.steps] == [0, 5, 7.5, 8.75]
    run = pg.QLearning(epsilon=0, learning_rate=1, gamma=0.9, n_episodes=5).fit(read_map("S.G"))
    assert run.steps[1].Q[:, RIGHT].tolist() == [0, 10, 0]
    assert run.final.Q[:, RIGHT].tolist() == [9, 10, 0] and run.final.discounted_return == 9


def test_value_iteration_by_hand():
    run = pg.ValueIteration(gamma=0.5, move_cost=1).fit(read_map("S.G"))
    assert [step.Q.max(axis=1).tolist() for step in run.steps[1:3]] == [[-1, 9, 0], [3.5, 9, 0]]
    # A slip bumps into the edge, so V = 0.8 · 10 + 0.2 · 0.5 · V.
    assert pg.ValueIteration(0.5, slip=0.2).fit(read_map("SG")).final.Q[0, RIGHT] == pytest.approx(8 / 0.9)


@given(worlds, rules)
def test_value_iteration_contracts_and_solves_the_linear_programme(X, rules):
    run = pg.ValueIteration(**rules).fit(X)
    changes = np.array([step.change for step in run.steps[1:]])
    assert (changes[1:] <= rules["gamma"] * changes[:-1] + 1e-12).all()
    assert VALUE_ITERATION.check(run, X).verdict == "agrees"
    world, Q = run.algorithm.world(X), run.final.Q
    assert world.policy_return(Q.argmax(axis=1), rules["gamma"]) == pytest.approx(
        Q[world.start].max(), abs=1e-8
    )


@given(worlds, rules, st.integers(0, 99))
def test_episodes_are_lawful_walks_from_the_start(X, rules, seed):
    run = pg.QLearning(**rules, n_episodes=8, max_moves=20, seed=seed).fit(X)
    world = run.algorithm.world(X)
    for step in run.steps[1:]:
        assert [m.state for m in step.moves] == [world.start, *(m.next_state for m in step.moves[:-1])]
        assert len(step.moves) == 20 or not world.live[step.moves[-1].next_state]
        assert not step.Q[~world.live].any()
    assert Q_LEARNING.check(run, X).verdict != "disagrees"


@pytest.mark.parametrize("seed", range(5))
def test_the_greedy_policy_is_optimal_by_value_iteration(seed):
    X = read_map(MEADOW)
    run = pg.QLearning(seed=seed).fit(X)
    assert Q_LEARNING.check(run, X).verdict == "agrees"
    assert run.final.discounted_return == pytest.approx(10 * 0.9**6)


def test_with_enough_exploration_every_action_value_is_right():
    X, agent = read_map("S.P ..G"), pg.QLearning(learning_rate=1, fade=False)
    np.testing.assert_allclose(agent.fit(X).final.Q, best_values(agent, X))


def test_the_agent_slips_as_often_as_value_iteration_assumes():
    run = pg.QLearning(slip=0.3, fade=False, n_episodes=4000).fit(read_map(".G. GSG .G."))
    world, seen = run.algorithm.world(read_map(".G. GSG .G.")), np.zeros((4, 4))
    for (move,) in (step.moves for step in run.steps[1:]):
        seen[move.action] += world.leads_to[world.start] == move.next_state
    # About 1,000 tries of each action: 0.045 is three standard errors.
    np.testing.assert_allclose(seen / seen.sum(axis=1, keepdims=True), world.chances, atol=0.045)


def test_the_check_tells_too_little_exploration_from_a_fault():
    X = read_map(MEADOW)
    assert Q_LEARNING.check(pg.QLearning(epsilon=0).fit(X), X).verdict == "not converged"


@pytest.mark.parametrize("text", ["S", "S#G", "S.."])
def test_a_world_without_reachable_rewards_teaches_nothing(text):
    run = pg.QLearning(n_episodes=3).fit(read_map(text))
    assert not run.final.Q.any() and len(run.final.moves) == 100


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "one start"),
        ("SS", "one start"),
        ("S. .", "differ"),
        ("Sx", "character"),
        ("S" + "." * 12, "large"),
    ],
)
def test_a_bad_map_is_refused(text, message):
    with pytest.raises(pg.InputError, match=message):
        read_map(text)


@pytest.mark.parametrize(("X", "message"), [([[0, 0.5]], "each 0"), ([[1, 4]], "no free cell")])
def test_a_bad_table_is_refused(X, message):
    with pytest.raises(pg.InputError, match=message):
        pg.QLearning().fit(X)


def test_painting_places_clears_and_keeps_one_start():
    X = read_map("S.P")
    assert [painted(X, 0, column, PIT) for column in range(-1, 4)] == ["S.P", "S.P", "SPP", "S..", "S.P"]
    assert painted(X, 0, 2, START) == "..S"
