import subprocess
import sys

import pytest

from playground.experiments import catalog
from tests.driving import ROOT

OPEN_PAGE = """
import sys
from streamlit.testing.v1 import AppTest
app = AppTest.from_file("app.py", default_timeout=60).switch_page("pages/{slug}.py").run()
assert not app.exception and app.get("bidi_component")
print(*sys.modules)
"""


@pytest.mark.parametrize("slug", ["gradient-descent", "svm", "pca"])
def test_a_page_on_generated_points_loads_no_table_library_and_no_other_topic(slug):
    code = OPEN_PAGE.format(slug=slug)
    modules = {*subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()}
    assert catalog.entries()[slug].package in modules
    assert not modules & {"pandas", "pyarrow", "sklearn", "playground.topics.clustering.k_means"}


def test_the_timeout_does_not_break_into_the_import_of_a_topic():
    code = (
        "from playground.algorithms.run import watched\n"
        "from playground.experiments.controls import arena_presets\n"
        "with watched(lambda: print('step')): print(len(arena_presets('classes')) > 1)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "True\n"
