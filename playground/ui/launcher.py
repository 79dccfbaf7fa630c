"""The `ml-playground` command."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    """Serve the app on localhost. Options go on to `streamlit run`, where a later one overrides ours."""
    home = Path(__file__).parents[2]
    installed = home / "playground_app" / "serve.py"
    app = installed if installed.exists() else home / "serve.py"
    cli.main(["run", str(app), "--server.address=localhost", *sys.argv[1:]], prog_name="ml-playground")
