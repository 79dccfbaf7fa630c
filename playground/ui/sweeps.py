"""In a sweep, the tabs and the exports describe the value that the player is at."""

from functools import partial

from playground.experiments.building import at_swept_value, build_scene
from playground.experiments.clock import on_the_clock
from playground.ui.message import EncodedScene
from playground.ui.state.page_state import PageState
from playground.ui.state.session import current_picture
from playground.wording import num


def run_on_screen(page: PageState) -> EncodedScene:
    """The page's picture, or in a sweep that of the single run at the player's step."""
    picture = current_picture()
    if not picture.swept:
        return picture
    single = at_swept_value(page.experiment, picture.swept, page.swept_step)
    if not picture.single or picture.single.key != single:
        build = partial(build_scene, page.topic, single)
        picture.single = EncodedScene(single, on_the_clock(build), 0, build)
        picture.single.cache()
    return picture.single


def value_on_screen(page: PageState) -> str:
    """Such as "Cost of slack C = 10", or nothing outside a sweep."""
    if not (swept := current_picture().swept):
        return ""
    setting = next(
        control.setting for control in page.plan().controls() if control.name == page.experiment.sweep
    )
    return f"{setting.label} = {num(swept[min(page.swept_step, len(swept) - 1)])}"
