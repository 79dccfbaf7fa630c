"""Bytes that a visitor sent. Large ones wait in an unnamed temporary file, which is deleted with the blob."""

import hashlib
import tempfile
import threading
import weakref

MAX_BYTES_IN_MEMORY = 150_000


class Blob:
    def __init__(self, content: bytes = b"") -> None:
        self._file = tempfile.SpooledTemporaryFile(MAX_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._hash, self._lock, self.size = hashlib.sha256(), threading.Lock(), 0
        self.append(content)

    def append(self, content: bytes) -> None:
        with self._lock:
            self._file.seek(self.size)
            self.size += self._file.write(content)
            self._hash.update(content)

    def read(self) -> bytes:
        with self._lock:
            self._file.seek(0)
            return self._file.read()

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()


_shared: weakref.WeakValueDictionary[str, Blob] = weakref.WeakValueDictionary()


def shared(blob: Blob) -> Blob:
    """The server's one copy of a finished blob's contents."""
    return _shared.setdefault(blob.digest, blob)
