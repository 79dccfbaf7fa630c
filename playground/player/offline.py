"""The player and one scene as a single HTML file that needs no network."""

import base64
import html
import json
from importlib.resources import files
from pathlib import Path

from playground.player import plotly_folder, web_folder

# The fonts that the player uses, by the names of Streamlit's copies.
_FONTS = {
    "Material Symbols Rounded": "MaterialSymbols-Rounded.*.woff2",
    "Source Code Pro": "SourceCodeVF-Upright.*.woff2",
    "Source Sans": "SourceSansVF-Upright.*.woff2",
}

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
html, body {{ height: 100%; margin: 0; }}
body {{ box-sizing: border-box; padding: 0.6rem 1rem; }}
{style}
</style>
<script src="{plotly}"></script>
<script type="importmap">{imports}</script>
<body class="pl-standalone">
<script type="module">
import {{ Player }} from "player.js";
const player = new Player(document.body);
player.receive(Uint8Array.from(atob("{message}"), (character) => character.charCodeAt(0)));
</script>
</html>
"""


def offline_page(title: str, message: bytes) -> str:
    # A module from a data: URL has no folder, so its neighbours are found by name in the import map.
    modules = {
        path.name: _data_url("text/javascript", path.read_bytes().replace(b'from "./', b'from "'))
        for path in web_folder().glob("*.js")
    }
    media = Path(str(files("streamlit"))) / "static" / "static" / "media"
    fonts = [
        f'@font-face {{ font-family: "{family}"; font-weight: 200 900; '
        f"src: url({_data_url('font/woff2', path.read_bytes())}); }}"
        for family, pattern in _FONTS.items()
        for path in media.glob(pattern)
    ]
    return _PAGE.format(
        title=html.escape(title),
        style="\n".join([*fonts, (web_folder() / "player.css").read_text("utf-8")]),
        plotly=_data_url("text/javascript", (plotly_folder() / "plotly.min.js").read_bytes()),
        imports=json.dumps({"imports": modules}),
        message=base64.b64encode(message).decode(),
    )


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};charset=utf-8;base64,{base64.b64encode(content).decode()}"
