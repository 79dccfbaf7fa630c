"""The bytes that a tab stores under ids, as far as this session holds them.

An id means something only in its own tab: it is never looked up in another session.
"""

import base64
import secrets
from collections.abc import Iterable
from typing import Any

from playground.data.reading.limits import MAX_BYTES
from playground.errors import InputError
from playground.server.blobs import Blob, shared

# Past either limit, the least recently used items are dropped, and fetched again if they are needed.
MAX_ITEMS = 20
MAX_HELD_BYTES = 100e6
MAX_ITEM_BYTES = 2 * MAX_BYTES  # an escaped or pasted text can be longer than a file


class MissingItemsError(Exception):
    """The tab has to be asked for these first."""

    def __init__(self, ids: list[str]) -> None:
        self.ids = ids


class LostItemError(InputError):
    """The tab does not have it."""

    def __init__(self) -> None:
        super().__init__(
            "The data for this address is not in this tab. Use Share in the tab that has the data."
        )


def new_id() -> str:
    return secrets.token_hex(5)


class Items:
    def __init__(self) -> None:
        self._held: dict[str, Blob] = {}  # the least recently used first
        self._arriving: dict[str, Blob] = {}
        self._lost: set[str] = set()  # the tab does not have these either
        self._unstored: set[str] = set()  # made here, and not yet confirmed by the tab

    def put(self, content: bytes) -> str:
        """The id of these bytes. New ones go to the tab with the next picture."""
        blob = shared(Blob(content))
        item_id = next((item_id for item_id, held in self._held.items() if held is blob), None)
        if item_id is None:
            item_id = new_id()
            self._held[item_id] = blob
            self._unstored.add(item_id)
        return item_id

    def get(self, item_id: str) -> Blob:
        self.require([item_id])
        blob = self._held[item_id] = self._held.pop(item_id)
        return blob

    def require(self, ids: Iterable[str]) -> None:
        missing = [item_id for item_id in ids if item_id not in self._held]
        if self._lost.intersection(missing):
            raise LostItemError
        if missing:
            raise MissingItemsError(missing)

    def discard(self, item_id: str) -> None:
        self._held.pop(item_id, None)

    def trim(self) -> None:
        size = sum(blob.size for blob in self._held.values())
        for item_id in [item_id for item_id in self._held if item_id not in self._unstored]:
            if len(self._held) <= MAX_ITEMS and size <= MAX_HELD_BYTES:
                break
            size -= self._held.pop(item_id).size

    def unstored(self) -> dict[str, str]:
        return {item_id: base64.b64encode(self._held[item_id].read()).decode() for item_id in self._unstored}

    def confirm_stored(self, ids: Iterable[str]) -> None:
        self._unstored.difference_update(ids)

    def wanted(self, ids: list[str]) -> list[tuple[str, int]]:
        """What to ask the tab for: each id, with the count of its bytes that have arrived."""
        self._arriving = {item_id: self._arriving.get(item_id) or Blob() for item_id in ids}
        return [(item_id, blob.size) for item_id, blob in self._arriving.items()]

    def receive(self, piece: dict[str, Any]) -> None:
        """A piece that nobody asked for, or that came before, is ignored."""
        item_id, blob = piece["id"], self._arriving.get(piece["id"])
        if blob is None or piece["offset"] != blob.size:
            return
        if piece["size"] is None or piece["size"] > MAX_ITEM_BYTES:
            self._lost.add(item_id)
            return
        blob.append(base64.b64decode(piece["content"]))
        if blob.size >= piece["size"]:
            self._held[item_id] = shared(self._arriving.pop(item_id))
