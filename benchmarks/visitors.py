"""Visitors without a browser: they speak Streamlit's protocol, and answer as the player's tab does."""

import asyncio
import base64
import json
import random
import secrets
import struct
import time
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
        self.sliders: list[tuple[Any, str]] = []  # each with its fragment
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
            if element.HasField("slider") and message.delta.fragment_id:
                self.sliders.append((element.slider, message.delta.fragment_id))
            if element.HasField("bidi_component"):
                await self._on_component(element.bidi_component)
            if message.HasField("navigation"):
                self.page_hash = message.navigation.page_script_hash
            if (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return

    async def _on_component(self, component: Any) -> None:
        if message := component.bytes:
            self.header = json.loads(message[4 : 4 + struct.unpack_from("<I", message)[0]])
            self.components["player"] = component.id
            return
        data = json.loads(component.json)
        self.components[data["role"]] = component.id
        if data["role"] == "tab":
            self.session = data["session"]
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

    async def change_a_setting(self, rng: random.Random) -> None:
        slider, fragment = rng.choice(self.sliders)
        widget = {"id": slider.id, "string_array_value": {"data": [rng.choice(list(slider.options))]}}
        await self.rerun(widget, fragment_id=fragment)

    async def upload(self, target: str, name: str, content: bytes) -> None:
        self.files[item_id := secrets.token_hex(5)] = content
        files, visit = [{"id": item_id, "name": name}], self.header["tab"]["visit"]
        event = {"type": "files", "target": target, "files": files, "id": len(self.files), "visit": visit}
        outbox = {"client": "benchmark", "events": [event], "stored": []}
        await self.rerun({"id": self.components["player"], "json_value": json.dumps({"outbox": outbox})})
        self.errors += bool(self.notice)
        await self.rerun(self._report([]))


def socket_to(address: str) -> connect:
    url = address.replace("http", "ws") + "/_stcore/stream"
    return connect(url, subprotocols=["streamlit"], max_size=None, proxy=None, ping_timeout=None)  # type: ignore[list-item]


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
