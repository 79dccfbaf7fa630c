from pathlib import Path

from playground.ui.navigation import run_app

run_app(Path(__file__).parent)
