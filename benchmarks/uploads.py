"""The server's memory when a whole class uploads in the same instant."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack

import numpy as np
import pandas as pd
from PIL import Image

from benchmarks.visitors import Visitor, megabytes_during, megabytes_once_idle, socket_to, warm_up
from tests.driving import serve

VISITORS, PICTURES = 40, 10
BYTES_PER_ROW = 79  # of `table`


def table(megabytes: float, seed: int) -> bytes:
    rng, rows = np.random.default_rng(seed), int(megabytes * 1e6 / BYTES_PER_ROW)
    frame = pd.DataFrame(rng.normal(50, 9, (rows, 8)).round(5), columns=list("abcdefgh"))
    frame.loc[rng.random(rows) < 0.01, "c"] = np.nan
    frame["kind"] = rng.choice(["northern", "southern", "western"], rows)
    return frame.to_csv(index=False).encode()


def picture(size: tuple[int, int], form: str, **options: object) -> bytes:
    small = np.random.default_rng(0).integers(0, 255, (60, 80, 3), dtype=np.uint8)
    file = io.BytesIO()
    Image.fromarray(small).resize(size, Image.Resampling.BICUBIC).save(file, form, **options)
    return file.getvalue()


async def clean(visitor: Visitor, content: bytes) -> None:
    await visitor.open("data")
    await visitor.upload("data", "table.csv", content)
    await visitor.open("preprocessing")
    visitor.errors += "data.id" not in visitor.header["tab"]["address"]["query"] or visitor.refused


async def compress(visitor: Visitor, content: bytes) -> None:
    await visitor.open("pca-images")
    await visitor.upload("picture", "photo", content)
    visitor.errors += "picture.id" not in visitor.header["tab"]["address"]["query"]


async def at_once(
    address: str, name: str, work: Callable[[Visitor, bytes], Awaitable[None]], files: list[bytes]
) -> str:
    warm = await warm_up(address, ["preprocessing", "pca-images"])
    async with AsyncExitStack() as stack:
        visitors = [Visitor(await stack.enter_async_context(socket_to(address))) for _ in files]
        working = asyncio.gather(*map(work, visitors, files))
        peak = max(await megabytes_during(working))
        working.result()
    errors = sum(visitor.errors for visitor in visitors)
    return f"| {name} | {warm:.0f} | {peak:.0f} | {await megabytes_once_idle():.0f} | {errors} |"


def report(slugs: list[str]) -> Iterator[str]:
    yield "| At once | Before, MB | Peak, MB | Afterwards, MB | Errors |"
    yield "|---|--:|--:|--:|--:|"
    cases = {
        f"{VISITORS} clean the same 15 MB table": (clean, lambda: VISITORS * [table(15, 0)]),
        f"{VISITORS} clean different 5 MB tables": (
            clean,
            lambda: [table(5, seed) for seed in range(VISITORS)],
        ),
        f"{PICTURES} open 12-megapixel WebP pictures, and one a 50-megapixel JPEG": (
            compress,
            lambda: [*PICTURES * [picture((4000, 3000), "WEBP", method=0)], picture((8160, 6144), "JPEG")],
        ),
    }
    for name, (work, make_files) in cases.items():
        with serve() as address:
            yield asyncio.run(at_once(address, name, work, make_files()))
