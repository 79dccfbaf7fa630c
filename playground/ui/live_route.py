"""The websocket through which a picture follows a drag, without a rerun. Its other side is live.js."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from playground.server.priority import take_turn

MAX_REQUEST_CHARACTERS = 2000
MAX_AT_ONCE = 2  # for all visitors; with one, a slow preview would hold up all others

sessions: WeakValueDictionary[str, Any] = WeakValueDictionary()  # by their secrets
installed = False  # `streamlit run app.py` has no such route
_turns = asyncio.Semaphore(MAX_AT_ONCE)


class _CancelledError(Exception):
    pass


def live_route() -> WebSocketRoute:
    global installed
    installed = True
    return WebSocketRoute("/{base:path}live-updates", _serve)


async def _serve(socket: WebSocket) -> None:
    """Each request cancels the one before it, so a visitor never has more than one."""
    if urlsplit(socket.headers.get("origin", "")).netloc != socket.headers.get("host"):
        return await socket.close(1008)
    await socket.accept()
    cancelled, answering = threading.Event(), None
    try:
        async for text in socket.iter_text():
            cancelled.set()
            if answering:
                await answering
            if len(text) > MAX_REQUEST_CHARACTERS:
                return await socket.close(1009)
            secret, _, request = text.partition(" ")
            if (session := sessions.get(secret)) is None:
                return await socket.close(1008)
            cancelled = threading.Event()
            answering = asyncio.create_task(_answer(socket, session, request, cancelled)) if request else None
            del session  # an idle socket must not keep it alive
    finally:
        cancelled.set()


async def _answer(socket: WebSocket, session: Any, request: str, cancelled: threading.Event) -> None:
    def stop_if_cancelled() -> None:
        if cancelled.is_set():
            raise _CancelledError

    with suppress(_CancelledError, WebSocketDisconnect):
        async with _turns:
            stop_if_cancelled()
            answer = await asyncio.to_thread(_preview, session, request, stop_if_cancelled)
        stop_if_cancelled()
        await socket.send_bytes(answer)


def _preview(session: Any, request: str, meanwhile: Callable[[], None]) -> bytes:
    from playground.ui.previews import preview  # late, since the server starts before NumPy loads

    while not take_turn():
        meanwhile()
    return preview(session, request, meanwhile)
