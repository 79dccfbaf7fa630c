"""A class on localhost: visitors over real websockets, changing settings and moving between pages."""

import asyncio
import random
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from statistics import median, quantiles

from benchmarks.visitors import (
    Visitor,
    live_socket_to,
    megabytes_during,
    megabytes_once_idle,
    socket_to,
    warm_up,
)
from playground.experiments import catalog
from tests.driving import serve

VISITORS, SECONDS, PAUSE = 40, 600, 5
DRAGGERS, DRAGGING_SECONDS = 10, 120
CHANGES_PER_PAGE = 4
# The pages and settings that take most memory.
RUSHES = {
    "svm": "data=moons&kernel=rbf&view=margin",
    "semi-supervised": "data=moons",
    "hierarchical": "data=blobs",
}


async def attend(
    address: str, slugs: list[str], seed: int, waits: list[float], seconds: int = SECONDS
) -> int:
    rng = random.Random(seed)
    await asyncio.sleep(rng.uniform(0, PAUSE))
    async with socket_to(address) as socket:
        visitor = Visitor(socket)
        for turn in range(seconds // PAUSE):
            start = time.perf_counter()
            moving = (turn + seed) % (CHANGES_PER_PAGE + 1) == 0 or not visitor.sliders
            await (visitor.open(rng.choice(slugs)) if moving else visitor.change_a_setting(rng))
            waits.append(time.perf_counter() - start)
            await asyncio.sleep(PAUSE - waits[-1])
        return visitor.errors


async def lecture(address: str, slugs: list[str]) -> str:
    waits: list[float] = []
    warm = await warm_up(address, slugs)
    visits = asyncio.gather(*(attend(address, slugs, seed, waits) for seed in range(VISITORS)))
    megabytes = await megabytes_during(visits)
    thirds = [max(megabytes[i * len(megabytes) // 3 : (i + 1) * len(megabytes) // 3]) for i in range(3)]
    cuts = quantiles(waits, n=20)
    return (
        f"{VISITORS} visitors for {SECONDS // 60} minutes: {len(waits):,} responses, "
        f"{sum(visits.result())} errors. Half came within {cuts[9]:.2f} s and 95% within "
        f"**{cuts[18]:.2f} s** (budget 1 s); the slowest took "
        f"{max(waits):.1f} s. The server's peak memory in each third of the time was "
        f"{', '.join(f'{third:.0f}' for third in thirds)} MB (budget 690). It began at {warm:.0f} MB, and "
        f"returned to {await megabytes_once_idle():.0f} MB (budget 100 more)."
    )


async def keep_dragging(address: str, slug: str, waits: list[float]) -> int:
    """Gives the number of previews."""
    rng, previews = random.Random(slug), 0
    await asyncio.sleep(rng.uniform(0, PAUSE))
    async with socket_to(address) as socket, live_socket_to(address) as live:
        visitor = Visitor(socket)
        await visitor.open(slug)
        for _ in range(DRAGGING_SECONDS // PAUSE):
            seen, wait = await visitor.drag(live, rng, PAUSE)
            previews += seen
            waits.append(wait)
    return previews


async def lecture_with_dragging(address: str, slugs: list[str]) -> str:
    waits: list[float] = []
    await warm_up(address, slugs)
    dragging = [
        keep_dragging(address, slug, waits) for slug in random.Random(0).sample(_topics(slugs), DRAGGERS)
    ]
    others = [attend(address, slugs, seed, waits, DRAGGING_SECONDS) for seed in range(VISITORS - DRAGGERS)]
    visits = asyncio.gather(*dragging, *others)
    peak, counts = max(await megabytes_during(visits)), visits.result()
    return (
        f"{VISITORS} visitors, of whom {DRAGGERS} drag without a pause: {len(waits):,} releases, "
        f"{sum(counts[DRAGGERS:])} errors. 95% were answered within **{quantiles(waits, n=20)[18]:.2f} s** "
        f"(budget 1 s), and the peak was {peak:.0f} MB (budget 690). The median visitor who dragged got "
        f"{median(counts[:DRAGGERS]) / DRAGGING_SECONDS:.1f} pictures a second."
    )


def _topics(slugs: list[str]) -> list[str]:
    return [slug for slug in slugs if slug in catalog.topic_slugs()]


def report_dragging(slugs: list[str]) -> Iterator[str]:
    with serve() as address:
        yield asyncio.run(lecture_with_dragging(address, slugs))


async def rush(visitors: list[Visitor], bystander: Visitor, slug: str) -> str:
    """All open one link to 5,000 points in the same instant, while one more works on few points."""

    async def look_on() -> list[float]:
        waits: list[float] = []
        while not opening.done():
            page = ("k-means", "gaussian-mixture")[len(waits) % 2]
            waits.append(await bystander.open(page, f"data=blobs&data.seed={len(waits) % 100}"))
            await asyncio.sleep(0.5)
        return waits

    opening = asyncio.gather(*(v.open(slug, f"{RUSHES[slug]}&data.n=5000") for v in visitors))
    megabytes, aside = await asyncio.gather(megabytes_during(opening), look_on())
    waits, errors = opening.result(), sum(visitor.errors for visitor in visitors)
    return (
        f"| {slug} | {max(megabytes):.0f} | {median(waits):.1f} | {max(waits):.1f} "
        f"| {median(aside):.1f}, {max(aside):.1f} | {errors} |"
    )


async def rushes(address: str) -> list[str]:
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(socket_to(address)) for _ in range(VISITORS + 1)]
        bystander, *visitors = map(Visitor, sockets)
        for slug in ("k-means", "arena", "preprocessing"):  # between them, these load every module
            await bystander.open(slug)
        return [await rush(visitors, bystander, slug) for slug in RUSHES]


def report(slugs: list[str]) -> Iterator[str]:
    with serve() as address:
        yield asyncio.run(lecture(address, slugs))
    yield "\n| All at once | Peak, MB | Median wait, s | Longest, s | The bystander's, s | Errors |"
    yield "|---|--:|--:|--:|--:|--:|"
    with serve() as address:
        yield from asyncio.run(rushes(address))
