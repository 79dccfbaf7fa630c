import pytest

from tests.browser.conftest import MOTION
from tests.walk import ACTIONS, Walk


@pytest.mark.slow
def test_after_each_random_action_the_controls_the_picture_and_the_address_agree(far, line):
    far.page.emulate_media(**MOTION)
    walk = Walk(far, line, seed=1)
    walk.take(20)
    assert set(walk.log) == set(ACTIONS)
