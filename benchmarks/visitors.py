"""Visitors without a browser: they speak Streamlit's protocol, and answer as the player's tab does."""

import asyncio
import base64
import json
import random
import secrets
import struct
import time
from contextlib import suppress
from itertools import cycle
from typing import Any

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from playground.server.process import SWEEP_SECONDS, UNUSED_SECONDS

PATIENCE_SECONDS = 600


class Visitor:
    def __init__(self, socket: Any) -> None:
        self.socket, self.errors = socket, 0
        self.sliders: list[tuple[dict[str, Any], str]] = []  # each with its fragment
        self.events = 0
        self.components: dict[str, str] = {}  # role -> the widget's id
        self.page_hash = self.session = self.notice = ""
        self.refused = False  # the page could not use their data
        self.header: dict[str, Any] = {}  # of the latest picture
        self.files: dict[str, bytes] = {}

    async def send(self, *widgets: dict[str, Any], **state: Any) -> None:
        state = {"page_script_hash": self.page_hash, "widget_states": {"widgets": widgets}} | state
        await self.socket.send(BackMsg(rerun_script=state).SerializeToString())  # type: ignore[arg-type]

    async def rerun(self, *widgets: dict[str, Any], **state: Any) -> None:
        await self.send(*widgets, **state)
        self.sliders, self.notice, self.refused = [], "", False
        while True:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), PATIENCE_SECONDS))
            element = message.delta.new_element
            self.errors += element.HasField("exception")
            self.refused |= element.button.label == "Use default data"
            if element.HasField("alert"):
                self.notice = element.alert.body
            if element.HasField("bidi_component"):
                await self._on_component(element.bidi_component, message.delta.fragment_id)
            if message.HasField("navigation"):
                self.page_hash = message.navigation.page_script_hash
            if (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return

    async def _on_component(self, component: Any, fragment: str) -> None:
        if message := component.bytes:
            self.header = json.loads(message[4 : 4 + struct.unpack_from("<I", message)[0]])
            self.components["player"] = component.id
            return
        data = json.loads(component.json)
        self.components[data["role"]] = component.id
        if data["role"] == "tab":
            self.session = data["session"]
        elif data["role"] == "slider" and fragment:
            self.sliders.append((json.loads(data["json"]), fragment))
        elif data["role"] == "wanted":
            item_id, offset = data["wanted"][0]
            content = self.files[item_id]
            text = base64.b64encode(content[offset : offset + data["max_bytes"]]).decode()
            await self.send(
                self._report([{"id": item_id, "offset": offset, "size": len(content), "content": text}])
            )

    def _report(self, pieces: list[dict[str, Any]]) -> dict[str, Any]:
        report = {"session": self.session, "state": None, "traversals": 0, "pieces": pieces}
        return {"id": self.components["tab"], "json_value": json.dumps({"report": report})}

    async def open(self, slug: str, query: str = "") -> float:
        """As by the navigation, or with a query on another page than the present one."""
        start = time.perf_counter()
        await self.rerun(page_name=slug, page_script_hash="", query_string=query)
        return time.perf_counter() - start

    def event(self, **event: Any) -> dict[str, Any]:
        self.events += 1
        return event | {"id": self.events, "visit": self.header["tab"]["visit"]}

    async def deliver(self, event: dict[str, Any], **state: Any) -> None:
        outbox = {"client": "benchmark", "events": [event], "stored": []}
        await self.rerun(
            {"id": self.components["player"], "json_value": json.dumps({"outbox": outbox})}, **state
        )

    async def change_a_setting(self, rng: random.Random) -> None:
        slider, fragment = rng.choice(self.sliders)
        event = self.event(type="slider", key=slider["key"], value=rng.choice(slider["values"]))
        await self.deliver(event, fragment_id=fragment)
        self.errors += bool(self.notice)

    async def drag(self, live: Any, rng: random.Random, seconds: float) -> tuple[int, float]:
        """Moves a slider to and fro, then lets go. Gives the number of previews, and the release's wait."""
        (slider, fragment), secret = rng.choice(self.sliders), self.header["live"]["secret"]
        values, start = slider["values"], slider["index"]
        near, previews = cycle(values[max(start - 2, 0) : start + 3]), 0
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while True:
                    event = self.event(type="slider", key=slider["key"], value=next(near))
                    await live.send(f"{secret} {json.dumps(event | {'turn': event['id']})}")
                    await asyncio.gather(live.recv(), asyncio.sleep(1 / 60))  # a pointer moves once a frame
                    previews += 1
        await live.send(secret)
        released = time.perf_counter()
        await self.deliver(event, fragment_id=fragment)
        return previews, time.perf_counter() - released

    async def upload(self, target: str, name: str, content: bytes) -> None:
        self.files[item_id := secrets.token_hex(5)] = content
        await self.deliver(self.event(type="files", target=target, files=[{"id": item_id, "name": name}]))
        self.errors += bool(self.notice)
        await self.rerun(self._report([]))


def socket_to(address: str) -> connect:
    url = address.replace("http", "ws") + "/_stcore/stream"
    return connect(url, subprotocols=["streamlit"], max_size=None, proxy=None, ping_timeout=None)  # type: ignore[list-item]


def live_socket_to(address: str) -> connect:
    url = address.replace("http", "ws") + "/live-updates"
    return connect(url, origin=address, max_size=None, proxy=None, ping_timeout=None, compression=None)  # type: ignore[arg-type]


def server_megabytes() -> float:
    (server,) = (child for child in psutil.Process().children() if "streamlit" in child.cmdline())
    return server.memory_info().rss / 1e6


async def megabytes_during(work: "asyncio.Future[Any]") -> list[float]:
    megabytes = []
    while not work.done():
        megabytes.append(server_megabytes())
        await asyncio.sleep(0.05)
    return megabytes


async def warm_up(address: str, slugs: list[str]) -> float:
    """Loads the pages' modules and the file reader, and gives the server's size."""
    async with socket_to(address) as socket:
        visitor = Visitor(socket)
        for slug in (*slugs, "data"):
            await visitor.open(slug)
        await visitor.upload("data", "small.csv", b"a,b\n1,2\n3,5\n")
    return server_megabytes()


async def megabytes_once_idle() -> float:
    await asyncio.sleep(UNUSED_SECONDS + SWEEP_SECONDS + 2)
    return server_megabytes()
