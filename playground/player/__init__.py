"""The browser's code: `web/` holds its modules, and `mount.js` starts them inside the app."""

import atexit
import shutil
import tempfile
from functools import cache
from importlib.resources import files
from pathlib import Path

MOUNT_SCRIPT = Path(__file__).with_name("mount.js")


def plotly_folder() -> Path:
    return Path(str(files("plotly"))) / "package_data"


@cache
def web_folder() -> Path:
    """A copy made when the server starts, so that an update on disk cannot give old Python new JavaScript."""
    copy = Path(tempfile.mkdtemp(prefix="ml-playground-"))
    atexit.register(shutil.rmtree, copy, ignore_errors=True)
    return shutil.copytree(Path(__file__).with_name("web"), copy, dirs_exist_ok=True)
