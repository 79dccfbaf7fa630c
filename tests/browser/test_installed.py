import subprocess
import sys
import zipfile

import pytest

from tests.driving import ROOT, serve


@pytest.mark.slow
def test_the_wheel_serves_the_same_app_from_any_folder(visit, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    assert "playground.ui.launcher:main" in next(site.glob("*.dist-info/entry_points.txt")).read_text()
    code = f"import sys; sys.path.insert(0, {str(site)!r}); from playground.ui.launcher import main; main()"
    with serve([sys.executable, "-c", code], cwd=tmp_path) as address:
        app = visit(address).open("k-means")
        assert app.steps > 1
        assert app.player.evaluate("root => getComputedStyle(root).color") == "rgb(28, 36, 48)"  # the theme's
        app.page.close()
