"""Small files for visitors to upload."""

import io

import numpy as np
from PIL import Image


def table(rows=30, names=("height", "weight", "kind"), garbage=None):
    lines = [f"{150 + i * 7 % 41},{50 + i * 5 % 37}.5,{'ab'[i % 2]}" for i in range(rows)]
    if garbage:
        lines[3] = f"{garbage},61.5,b"
    return "\n".join([",".join(names), *lines]).encode()


def picture():
    file = io.BytesIO()
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (48, 64), dtype=np.uint8)).save(file, "PNG")
    return {"name": "noise.png", "mimeType": "image/png", "buffer": file.getvalue()}
