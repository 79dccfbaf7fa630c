"""One pass in Firefox. Playwright needs a patched build, so Mozilla's own driver runs the installed one."""

import shutil

import pytest
from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.browser.conftest import unavailable
from tests.driving import LAPTOP, SETTLED, TIMEOUT_MS, free_port

WATCH_ERRORS = """
  window.errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
"""
# The window's coordinates of the first data point, or of a place given as shares of the plot.
SPOT = """
  const { view, panel, area } = root.player.panels[0], box = area.getBoundingClientRect();
  const [across, down] = arguments, [xs, ys] = panel.movable[0], { left, top, width, height } = view.area;
  if (!arguments.length) return [box.x + view.x.toPixel(xs[0]), box.y + view.y.toPixel(ys[0])];
  return [box.x + left + across * width, box.y + top + down * height];
"""


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, script, *arguments):
        function = f"(function () {{ const root = document.querySelector('.player'); {script} }})"
        in_the_page = "return window.eval(arguments[0])(...arguments[1])"
        return self.driver.execute_script(in_the_page, [function, arguments], sandbox=None)

    def wait_for(self, condition):
        wait = Wait(self.driver, TIMEOUT_MS / 1000)
        wait.until(lambda _: self.evaluate(f"return Boolean({condition})"), message=condition)

    def settle(self):
        self.wait_for(f"({SETTLED})(500)")
        return self.evaluate("return root.dataset.run")

    def mouse(self, *places, down=False, up=False):
        actions = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        for i, (x, y) in enumerate(places):
            actions.pointer_move(round(x), round(y), duration=100)
            if down and not i:
                actions.pointer_down()
        (actions.pointer_up() if up else actions).perform()

    def press(self, key):
        self.driver.actions.sequence("key", "keyboard").key_down(key).key_up(key).perform()

    def drag_is_followed(self, start, end):
        """Gives the run that is shown after letting go."""
        before = self.settle()
        self.mouse(start, end, down=True)
        self.wait_for(f"root.dataset.run !== '{before}'")
        self.mouse(up=True)
        return self.settle()


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox") or shutil.which("firefox-esr") or unavailable("Firefox is not on PATH.")
    driver = Marionette(
        app="fxdesktop", bin=path, headless=True, port=free_port(), gecko_log=str(tmp_path / "firefox.log")
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=LAPTOP["width"], height=LAPTOP["height"] + 100)
        yield Firefox(driver)
    finally:
        driver.cleanup()


@pytest.mark.slow
def test_keys_hover_drags_zoom_and_a_reload_work_in_firefox(firefox, address):
    firefox.driver.navigate(f"{address}/k-means")
    firefox.evaluate(WATCH_ERRORS)
    firefox.settle()
    firefox.press(Keys.HOME)
    firefox.press(Keys.ARROW_RIGHT)
    firefox.wait_for("root.dataset.step === '1'")

    firefox.mouse(firefox.evaluate(SPOT))
    firefox.wait_for("/cluster/i.test(root.querySelector('.pl-tip:not([hidden])')?.textContent)")

    slider = firefox.driver.find_element(
        "css selector", "[data-testid=stSidebar] [aria-label='Clusters k']"
    ).rect
    middle = slider["y"] + slider["height"] / 2
    firefox.drag_is_followed(*((slider["x"] + share * slider["width"], middle) for share in (0.2, 0.5)))
    assert "n_clusters=" in firefox.driver.get_url()
    moved = firefox.drag_is_followed(firefox.evaluate(SPOT), firefox.evaluate(SPOT, 0.5, 0.05))
    assert "data.id=" in firefox.driver.get_url()

    firefox.mouse(firefox.evaluate(SPOT, 0.02, 0.98), firefox.evaluate(SPOT, 0.5, 0.5), down=True, up=True)
    firefox.wait_for("root.player.panels[0].view.zoomed")
    assert firefox.evaluate("return errors") == []

    firefox.driver.refresh()
    assert firefox.settle() == moved
