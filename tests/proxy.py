"""A local TCP proxy that delays, swallows and cuts a browser's connection to a test server."""

import asyncio
import threading
import time
from contextlib import suppress


class Proxy:
    def __init__(self, server, delay):
        """`delay` is in seconds, each way. Changing `server` moves the visitor to another replica."""
        self.server, self.delay = server, delay
        self.open = True  # new connections are accepted
        self.swallowing = set()  # "up" or "down": bytes that go that way are lost, as on a dead line
        self.swallowed = threading.Event()  # set when bytes are lost
        self._writers = set()
        self._loop = asyncio.new_event_loop()

    def __enter__(self):
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *error):
        self.cut()
        self._loop.call_soon_threadsafe(self._listener.close)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    def cut(self):
        async def close_all():
            for writer in list(self._writers):
                writer.transport.abort()
            await asyncio.sleep(self.delay + 0.05)

        self.open = False
        self._run(close_all())

    def mend(self):
        self.open, self.swallowing = True, set()
        self.swallowed.clear()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _connect(self, from_browser, to_browser):
        writers = {to_browser}
        with suppress(OSError):
            if self.open:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server.port)
                writers.add(to_server)
                self._writers |= writers
                await asyncio.gather(
                    self._pipe(from_browser, to_server, "up"), self._pipe(from_server, to_browser, "down")
                )
        self._writers -= writers
        for writer in writers:
            writer.close()

    async def _pipe(self, reader, writer, direction):
        queue = asyncio.Queue()

        async def deliver():
            while chunk := await queue.get():
                await asyncio.sleep(chunk[0] - time.monotonic())
                if not writer.is_closing():
                    writer.write(chunk[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                if direction in self.swallowing:
                    self.swallowed.set()
                else:
                    queue.put_nowait((time.monotonic() + self.delay, data))
        queue.put_nowait(None)
        await delivering
