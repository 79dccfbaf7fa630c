from tests.walk import ACTIONS, Walk


def test_after_each_random_action_the_controls_the_picture_and_the_address_agree(far, line):
    walk = Walk(far, line, seed=1)
    walk.take(20)
    assert set(walk.log) == set(ACTIONS)
