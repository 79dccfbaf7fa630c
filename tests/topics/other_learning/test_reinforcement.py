import numpy as np
import pytest

from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.scene.layers import Labels, Lines
from playground.topics.other_learning.reinforcement import TOPIC
from playground.topics.other_learning.reinforcement.grid_world import TRAIL, Board
from playground.topics.other_learning.reinforcement.views import (
    episode_frames,
    q_learning_scene,
    value_iteration_scene,
)
from tests.experiments.common import assert_sound


def fitted(**settings):
    return Plan.of(TOPIC, Setup(settings=settings)).fit()


def test_the_replay_ends_each_episode_on_the_recorded_values():
    fit = fitted(slip=0.2, move_cost=0.1)
    for episode, moment in {moment.episode: moment for moment in episode_frames(fit, Board(fit))}.items():
        step = fit.run.steps[episode]
        assert np.array_equal(moment.Q, step.Q) and len(moment.path) == len(step.moves) + 1


def test_the_last_picture_shows_the_learnt_values_and_arrows():
    fit = fitted(map="S.G", learning_rate=1.0, n_episodes=50)
    scene = q_learning_scene(fit)
    arrows, numbers, agent = scene.panels[0].layers[-5:-2]
    assert numbers.text.values[-1] == ["9.00", "10.00"]
    assert arrows.opacity.values[-1].tolist() == [False, True, False, False] * 2
    assert (agent.x.values[0], agent.x.values[-1]) == (0, 2)
    assert scene.captions[-1].worked == "10 + 1 × [10 + 0.9 × 0 − 10] = 10"
    assert scene.ending == "Its return is 9, which is optimal."


@pytest.mark.parametrize("text", ["S", "S P", "S" + "." * 11 + " ............" * 8])
@pytest.mark.parametrize("per_action", [False, True])
def test_the_smallest_and_largest_boards_draw(text, per_action):
    assert len(assert_sound(q_learning_scene(fitted(map=text, n_episodes=10), per_action))) < 370_000


@pytest.mark.parametrize("per_action", [False, True])
def test_the_path_shows_each_move_and_keeps_clear_of_the_values(per_action):
    layers = q_learning_scene(fitted(), per_action).panels[0].layers
    (trail,) = (layer for layer in layers if isinstance(layer, Lines) and layer.color is TRAIL)
    values = [layer for layer in layers if isinstance(layer, Labels)][-3]
    assert np.count_nonzero(trail.opacity.values[[0, -1]], axis=1).tolist() == [0, 7]
    corners = trail.x + 1j * trail.y
    along = np.linspace(corners[:, :-1], corners[:, 1:], 20).ravel()
    assert np.nanmin(np.abs(along[:, None] - (values.x + 1j * values.y))) > 0.15


def test_a_caption_says_when_its_change_spans_several_sweeps():
    scene = value_iteration_scene(Plan.of(TOPIC, Setup(None, "value-iteration", {"slip": 0.4})).fit())
    skips = (np.diff(scene.ticks) > 1).tolist()
    assert any(skips) and ["since iteration" in caption.sentence for caption in scene.captions[1:]] == skips


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("S.#G ..#.", "walls block every route to it."),
        ("S.PG ..#.", "a coin or a pit ends every route to it."),
        ("S..C", "The map has no goal."),
        ("S.#G ....", None),
    ],
)
def test_the_page_says_when_the_goal_cannot_be_reached(rows, said):
    solved = Plan.of(TOPIC, Setup(None, "value-iteration", {"map": rows})).fit()
    for scene in q_learning_scene(fitted(map=rows, n_episodes=10)), value_iteration_scene(solved):
        for text in scene.captions[0].sentence, scene.ending:
            assert text.endswith(said) if said else "cannot be reached" not in text
