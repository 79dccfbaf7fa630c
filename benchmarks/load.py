"""A class on localhost: visitors over real websockets, changing settings and moving between pages."""

import asyncio
import random
import time
from collections.abc import Iterator
from statistics import quantiles
from typing import Any

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests.driving import serve

VISITORS, SECONDS, PAUSE = 40, 180, 5
CHANGES_PER_PAGE = 4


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

    async def open(self, slug: str) -> None:
        self.query = ""
        await self.rerun(page_name=slug)

    async def change_a_setting(self, rng: random.Random) -> None:
        slider, fragment = rng.choice(self.sliders)
        widget = {"id": slider.id, "string_array_value": {"data": [rng.choice(list(slider.options))]}}
        state = {"widget_states": {"widgets": [widget]}, "fragment_id": fragment}
        await self.rerun(page_script_hash=self.page_hash, query_string=self.query, **state)


async def attend(address: str, slugs: list[str], seed: int, waits: list[float]) -> int:
    rng = random.Random(seed)
    await asyncio.sleep(rng.uniform(0, PAUSE))
    url = address.replace("http", "ws") + "/_stcore/stream"
    async with connect(url, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:  # type: ignore[list-item]
        visitor = Visitor(socket)
        for turn in range(SECONDS // PAUSE):
            start = time.perf_counter()
            moving = (turn + seed) % (CHANGES_PER_PAGE + 1) == 0 or not visitor.sliders
            await (visitor.open(rng.choice(slugs)) if moving else visitor.change_a_setting(rng))
            waits.append(time.perf_counter() - start)
            await asyncio.sleep(PAUSE - waits[-1])
        return visitor.errors


async def lecture(address: str, slugs: list[str]) -> str:
    (server,) = (child for child in psutil.Process().children() if "streamlit" in child.cmdline())
    waits: list[float] = []
    visits = asyncio.gather(*(attend(address, slugs, seed, waits) for seed in range(VISITORS)))
    megabytes = []
    while not visits.done():
        megabytes.append(server.memory_info().rss / 1e6)
        await asyncio.sleep(1)
    thirds = [max(megabytes[i * len(megabytes) // 3 : (i + 1) * len(megabytes) // 3]) for i in range(3)]
    cuts = quantiles(waits, n=20)
    return (
        f"{VISITORS} visitors, {len(waits):,} responses, {sum(visits.result())} errors. Half came "
        f"within {cuts[9]:.2f} s "
        f"and 95% within **{cuts[18]:.2f} s** (budget 1 s); the slowest took {max(waits):.1f} s. The "
        "server's peak memory "
        f"in each third of the time was {', '.join(f'{third:.0f}' for third in thirds)} MB (budget 690)."
    )


def report(slugs: list[str]) -> Iterator[str]:
    with serve() as address:
        yield asyncio.run(lecture(address, slugs))
