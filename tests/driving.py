"""Starting the app and a Chromium, and driving the player. Tests, benchmarks and pictures share this."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import Error as PlaywrightError

from playground.experiments import catalog

ROOT = Path(__file__).parent.parent
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"]
CUT_OFF = re.compile(r"net::ERR_|WebSocket|disconnected|Client Error|[Nn]ot connected")  # in the console
TIMEOUT_MS = 90_000  # only a failing test waits this long, even on a busy machine
UNANSWERED_SECONDS = 10  # Streamlit drops a request for a fragment that no longer exists, and sends nothing
# Streamlit fetches each kind of element at its first use, and shows a skeleton meanwhile.
IDLE = """() => Boolean(document.querySelector("[data-test-script-state=notRunning]"))
  && !document.querySelector("[data-testid=stSkeleton]")"""
APPLIED = "() => !globalThis.mlPlayground?.tab?.outbox.pending.length"
SETTLED = """quiet => {
  const app = document.querySelector("[data-test-connection-state]")?.dataset;
  const root = document.querySelector("[data-testid=player]");
  const tab = globalThis.mlPlayground?.tab;
  const calm = app?.testConnectionState === "CONNECTED" && app.testScriptState === "notRunning"
    && !document.querySelector("[data-testid=stSkeleton]")
    && tab?.settled && root?.dataset.run && root.dataset.run === root.player.page.run;
  globalThis.calmSince = calm ? (globalThis.calmSince ?? performance.now()) : undefined;
  if (!calm || performance.now() - calmSince < quiet) return false;
  globalThis.calmSince = undefined;
  return true;
}"""
STATE = """() => ({
  ...document.querySelector("[data-test-connection-state]")?.dataset,
  ...document.querySelector("[data-testid=player]")?.dataset,
  tabSettled: globalThis.mlPlayground?.tab?.settled,
  skeletons: document.querySelectorAll("[data-testid=stSkeleton]").length,
  exception: document.querySelector("[data-testid=stException]")?.innerText,
})"""
CONTROLS = """() => {
  const all = (selector) => [...document.querySelectorAll(`[data-testid=stSidebar] ${selector}`)];
  const name = (node) => node.ariaLabel ?? node.labels?.[0]?.innerText;
  const chosen = (node) => node.querySelector("[aria-checked=true]")?.innerText;
  return Object.fromEntries([
    ...all(":is([role=slider], input[type=range])").map((node) => [name(node), node.ariaValueText]),
    ...all(":is([role=combobox], textarea, input[type=text])").map((node) => [name(node), node.value]),
    ...all("input[type=checkbox]").map((node) => [name(node), node.checked]),
    ...all("[role=radiogroup]").map((node) => [name(node), chosen(node)]),
  ]);
}"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """The app (or `command`) on a free local port, which stays the same when it is restarted."""

    def __init__(self, command=None, base="", cwd=ROOT, log=subprocess.DEVNULL):
        self.port, self.cwd, self.log = free_port(), cwd, log
        self.command = [
            *(command or [sys.executable, "-m", "streamlit", "run", "serve.py"]),
            f"--server.port={self.port}",
            "--server.address=127.0.0.1",
            "--server.headless=true",
            f"--server.baseUrlPath={base}",
        ]
        self.address = f"http://127.0.0.1:{self.port}/{base}".rstrip("/")

    def __enter__(self):
        self.process = subprocess.Popen(self.command, cwd=self.cwd, stdout=self.log, stderr=self.log)
        for _ in range(2400):
            try:
                build_opener(ProxyHandler({})).open(f"{self.address}/_stcore/health", timeout=5).close()
                return self
            except OSError:
                assert self.process.poll() is None, "The server stopped while starting."
                time.sleep(0.05)
        self.process.kill()
        raise TimeoutError("The server did not answer within two minutes of its start.")

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(30)

    def restart(self):
        self.process.kill()
        self.process.wait(30)
        self.__enter__()


@contextmanager
def serve(*arguments, **options):
    """Runs a `Server`, and gives its address."""
    with Server(*arguments, **options) as server:
        yield server.address


def launch_chromium(playwright, options=()):
    """From $CHROMIUM or PATH, else Playwright's own, installed if need be; else None."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    present = path or Path(playwright.chromium.executable_path).exists()
    if not present and subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]):
        return None
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, *options])


class App:
    """One visitor's tab. `frame` is where the app is: the page, or an iframe in it."""

    def __init__(self, page, address):
        self.page, self.frame, self.address = page, page, address
        self.quiet_ms = 250  # longer than the browser holds back a key press on a slider
        self._last_frame, self._unanswered = 0, False
        self.errors, self.requests, self.sent, self.received = [], [], [], []
        page.set_default_timeout(TIMEOUT_MS)
        page.on("pageerror", lambda error: self.errors.append(f"{error} {error.stack}"))
        page.on("console", self._on_console)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", self._on_socket)

    def _on_console(self, message):
        # On a deep link, Streamlit first looks for its server below the page's own path.
        probe = message.location.get("url", "").endswith(("/_stcore/health", "/_stcore/host-config"))
        if message.type == "error" and not probe:
            self.errors.append(f"{message.text} {message.location}")

    def _on_socket(self, socket):
        socket.on("framesent", lambda payload: self._on_frame(self.sent, payload))
        socket.on("framereceived", lambda payload: self._on_frame(self.received, payload))

    def _on_frame(self, sizes, payload):
        sizes.append(len(payload))
        self._last_frame, self._unanswered = time.monotonic(), sizes is self.sent

    @property
    def player(self):
        return self.frame.get_by_test_id("player")

    @property
    def run(self):
        return self.player.get_attribute("data-run")

    @property
    def step(self):
        return int(self.player.get_attribute("data-step"))

    @property
    def steps(self):
        return int(self.player.get_attribute("data-steps"))

    @property
    def sentence(self):
        return self.frame.get_by_test_id("sentence").inner_text()

    def open(self, path):
        self.page.goto(path if "://" in path else f"{self.address}/{path}")
        return self.ready()

    def ready(self):
        return self._painted("[data-run]")

    def _painted(self, run):
        # A locator, since a handle from wait_for_selector would keep an old player alive.
        self.frame.locator(f"[data-testid=player]{run}, [data-testid=stException]").first.wait_for()
        return self.idle()

    def idle(self):
        self.frame.wait_for_function(IDLE, polling=25)
        exceptions = self.frame.get_by_test_id("stException").all_inner_texts()
        assert not exceptions, exceptions
        return self

    @contextmanager
    def new_run(self):
        """Waits, after the block, until another run is painted."""
        before = self.run
        yield
        self._painted(f"[data-run]:not([data-run='{before}'])")
        self.frame.wait_for_function(APPLIED, polling=25)  # that run may have been a drag's preview
        self.player.evaluate("root => root.player.loading")
        self.idle()

    def go_to(self, step):
        step = step % self.steps
        self.player.evaluate(
            "(root, step) => { root.player.transport.jump(step); return root.player.paint(); }", step
        )
        return self

    def button(self, name):
        return self.frame.get_by_role("button", name=name).first

    def menu(self, label):
        self.frame.locator(f".st-key-{label} [data-testid=stPopoverButton]").first.click()
        body = self.frame.get_by_test_id("stPopoverBody")
        body.locator("button").first.wait_for()
        self.idle()
        return body

    def nudge(self, label, key="ArrowRight"):
        """Move a slider by one stop."""
        with self.new_run():
            self.frame.get_by_role("slider", name=label).first.press(key)

    def choose(self, box, option):
        """Pick from a list. A scroll closes an open list, and its event comes a frame late."""
        box.scroll_into_view_if_needed()
        box.evaluate("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        box.fill(option)
        self.frame.get_by_role("option", name=option).click()

    def pixels(self, panel=0):
        return self.player.locator(".pl-canvas").nth(panel).evaluate("canvas => canvas.toDataURL()")

    def spot(self, across, down, panel=0):
        """The page's coordinates of a place in a panel's plot, given as shares of its width and height."""
        area = self.player.evaluate("(root, i) => root.player.panels[i].view.area", panel)
        box = self.player.locator(".pl-panel").nth(panel).locator(".pl-area").bounding_box()
        return box["x"] + area["left"] + across * area["width"], box["y"] + area["top"] + down * area[
            "height"
        ]

    def spot_of(self, x, y, panel=0):
        """The page's coordinates of a place given in a panel's own units."""
        to_pixels = """(root, [i, x, y]) => {
          const { view } = root.player.panels[i];
          return [view.x.toPixel(x), view.y.toPixel(y)];
        }"""
        left, top = self.player.evaluate(to_pixels, [panel, x, y])
        box = self.player.locator(".pl-panel").nth(panel).locator(".pl-area").bounding_box()
        return box["x"] + left, box["y"] + top

    def handle(self, name, index=0):
        box = self.player.locator(f"[data-handle='{name}']").nth(index).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, end, release=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        if release:
            self.page.mouse.up()

    def settle(self):
        """Waits until the server has answered everything, and its last picture is painted."""
        while True:
            try:
                self.page.wait_for_function(SETTLED, arg=self.quiet_ms, polling=25)
            except PlaywrightError as error:
                error.add_note(f"At {self.page.url}: {self.page.evaluate(STATE)} {self.errors}")
                raise
            # The page also looks calm between a request and the start of its rerun, however long that is.
            silence = time.monotonic() - self._last_frame
            if silence >= (UNANSWERED_SECONDS if self._unanswered else self.quiet_ms / 1000):
                break
        self.player.evaluate("root => root.player.loading")
        return self.idle()

    def go(self, slug):
        """Goes to another page by the navigation bar."""
        entry = catalog.entries()[slug]
        self.page.get_by_test_id("stTopNavSection").filter(has_text=entry.group, visible=True).click()
        self.page.locator(f"a[href$='/{slug}']").filter(visible=True).last.click()
        self.page.wait_for_url(f"**/{slug}?*")
        return self.settle()

    def go_home(self):
        self.page.get_by_role("link", name="ML Playground").click()
        self.page.get_by_role("link", name="Start here").wait_for()
        return self.settle()

    def open_card(self, slug):
        """Goes to a page by its card on the home page."""
        self.page.locator(f".st-key-topics a[href$='{slug}']").click()
        self.page.wait_for_url(f"**/{slug}?*")
        return self.settle()

    def back(self):
        self.page.evaluate("history.back()")
        return self.settle()

    def forward(self):
        self.page.evaluate("history.forward()")
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    @property
    def slug(self):
        return urlsplit(self.page.url).path.rpartition("/")[2]

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    @property
    def data_name(self):
        return self.frame.locator(".st-key-data_picker [data-testid=stPopoverButton] p").first.inner_text()

    @property
    def notice(self):
        return " ".join(self.frame.locator(".st-key-notice").get_by_test_id("stAlert").all_inner_texts())

    def controls(self):
        """What each control in the sidebar shows."""
        return self.idle().page.evaluate(CONTROLS)

    def click_points(self, *places):
        """Adds points to a drawing, as quickly as the mouse can."""
        if (toggle := self.player.locator(".pl-draw")).get_attribute("aria-pressed") == "false":
            toggle.click()
        self.button("Add a point").click()
        for spot in [self.spot(*place) for place in places]:
            self.page.mouse.click(*spot)

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.menu("data_picker").locator("input[type=file]").set_input_files(file)
