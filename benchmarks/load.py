"""A class on localhost: visitors over real websockets, changing settings and moving between pages."""

import asyncio
import random
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from statistics import median, quantiles
from typing import Any

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests.driving import serve

VISITORS, SECONDS, PAUSE = 40, 180, 5
CHANGES_PER_PAGE = 4
RUSHES = {"svm": "moons", "semi-supervised": "moons", "hierarchical": "blobs"}  # those that take most memory


class Visitor:
    def __init__(self, socket: Any) -> None:
        self.socket, self.errors = socket, 0
        self.sliders: list[tuple[Any, str]] = []  # of the algorithm, each with its fragment
        self.page_hash, self.query = "", ""

    async def rerun(self, **state: Any) -> None:
        await self.socket.send(BackMsg(rerun_script=state).SerializeToString())  # type: ignore[arg-type]
        self.sliders = []
        while True:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 60))
            element = message.delta.new_element
            self.errors += element.HasField("exception")
            if element.HasField("slider") and message.delta.fragment_id:
                self.sliders.append((element.slider, message.delta.fragment_id))
            if message.HasField("navigation"):
                self.page_hash = message.navigation.page_script_hash
            if message.HasField("page_info_changed"):
                self.query = message.page_info_changed.query_string
            if (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return

    async def open(self, slug: str, query: str = "") -> float:
        start, self.query = time.perf_counter(), query
        await self.rerun(page_name=slug, query_string=query)
        return time.perf_counter() - start

    async def change_a_setting(self, rng: random.Random) -> None:
        slider, fragment = rng.choice(self.sliders)
        widget = {"id": slider.id, "string_array_value": {"data": [rng.choice(list(slider.options))]}}
        state = {"widget_states": {"widgets": [widget]}, "fragment_id": fragment}
        await self.rerun(page_script_hash=self.page_hash, query_string=self.query, **state)


def socket_to(address: str) -> connect:
    url = address.replace("http", "ws") + "/_stcore/stream"
    return connect(url, subprotocols=["streamlit"], max_size=None, proxy=None)  # type: ignore[list-item]


async def megabytes_during(work: "asyncio.Future[Any]") -> list[float]:
    (server,) = (child for child in psutil.Process().children() if "streamlit" in child.cmdline())
    megabytes = []
    while not work.done():
        megabytes.append(server.memory_info().rss / 1e6)
        await asyncio.sleep(0.05)
    return megabytes


async def attend(address: str, slugs: list[str], seed: int, waits: list[float]) -> int:
    rng = random.Random(seed)
    await asyncio.sleep(rng.uniform(0, PAUSE))
    async with socket_to(address) as socket:
        visitor = Visitor(socket)
        for turn in range(SECONDS // PAUSE):
            start = time.perf_counter()
            moving = (turn + seed) % (CHANGES_PER_PAGE + 1) == 0 or not visitor.sliders
            await (visitor.open(rng.choice(slugs)) if moving else visitor.change_a_setting(rng))
            waits.append(time.perf_counter() - start)
            await asyncio.sleep(PAUSE - waits[-1])
        return visitor.errors


async def lecture(address: str, slugs: list[str]) -> str:
    waits: list[float] = []
    visits = asyncio.gather(*(attend(address, slugs, seed, waits) for seed in range(VISITORS)))
    megabytes = await megabytes_during(visits)
    thirds = [max(megabytes[i * len(megabytes) // 3 : (i + 1) * len(megabytes) // 3]) for i in range(3)]
    cuts = quantiles(waits, n=20)
    return (
        f"{VISITORS} visitors, {len(waits):,} responses, {sum(visits.result())} errors. Half came "
        f"within {cuts[9]:.2f} s "
        f"and 95% within **{cuts[18]:.2f} s** (budget 1 s); the slowest took {max(waits):.1f} s. The "
        "server's peak memory "
        f"in each third of the time was {', '.join(f'{third:.0f}' for third in thirds)} MB (budget 690)."
    )


async def rush(visitors: list[Visitor], bystander: Visitor, slug: str) -> str:
    """All open one link to 5,000 points in the same instant, while one more works on few points."""

    async def look_on() -> list[float]:
        waits: list[float] = []
        while not opening.done():
            waits.append(await bystander.open("k-means", f"data=blobs&data.seed={len(waits) % 100}"))
            await asyncio.sleep(0.5)
        return waits

    opening = asyncio.gather(*(v.open(slug, f"data={RUSHES[slug]}&data.n=5000") for v in visitors))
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
