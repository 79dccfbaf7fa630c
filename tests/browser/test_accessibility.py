import shutil
import subprocess

import pytest

from playground.experiments import catalog
from tests.browser.conftest import unavailable

AXE = "axe-core@4.14.1"
OUR_MARKUP = ".pl-host, .page-title, .st-key-course, .st-key-opening, .st-key-topics"


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    """Gives the serious faults that axe-core finds in our own markup."""
    npm = shutil.which("npm") or unavailable("axe-core is installed with npm, which is not on PATH.")
    folder = tmp_path_factory.mktemp("axe")
    subprocess.run([npm, "install", "--silent", "--no-audit", "--prefix", folder, AXE], check=True)

    def audit(app):
        if app.page.evaluate("!globalThis.axe"):
            app.page.add_script_tag(path=folder / "node_modules" / "axe-core" / "axe.min.js")
        found = app.page.evaluate("selector => axe.run(selector)", OUR_MARKUP)["violations"]
        return [
            (fault["id"], node["html"][:100])
            for fault in found
            for node in fault["nodes"]
            if fault["impact"] in ("serious", "critical")
        ]

    return audit


@pytest.mark.slow
def test_no_page_has_a_serious_fault(tab, faults):
    found = {slug: faults(tab.open(slug)) for slug in catalog.entries()}
    assert {slug: listed for slug, listed in found.items() if listed} == {}


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_our_markup_has_no_serious_fault(visit, faults, scheme):
    app = visit(color_scheme=scheme)
    assert faults(app.open("k-means?lesson=outlier")) == []
    assert faults(app.open("knn?course=1")) == []
    assert faults(app.open("").settle()) == []
    assert faults(app.open("bayes")) == []
    assert faults(app.open("arena")) == []
    app.open("svm").page.keyboard.press("?")
    assert faults(app) == []
    app.page.keyboard.press("Escape")
    app.button("Draw").click()
    app.menu("Share").get_by_role("button", name="Copy link").wait_for()
    assert faults(app) == []

    app.player.evaluate("root => root.append(document.createElement('button'))")
    assert [name for name, _ in faults(app)] == ["button-name"]
